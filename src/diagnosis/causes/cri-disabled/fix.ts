import { useSystemdInContainerd } from '../cgroup-driver-mismatch/fix.js';
import type { Step } from '../finding.js';
import { AFFECTED_NODE, step } from '../steps.js';

export const fix = ({ node = '' } = {}): Step[] => [
  step(
    node || AFFECTED_NODE,
    "Turn on containerd's CRI plugin.",
    "sed -i '/^ *disabled_plugins/d' /etc/containerd/config.toml",
    'systemctl restart containerd kubelet',
  ),
  // Docker's config has the wrong cgroup driver too. On a node that was read, that cause has its own rule.
  ...(node ? [] : [useSystemdInContainerd(AFFECTED_NODE)]),
];
