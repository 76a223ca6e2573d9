import type { Step } from '../finding.js';
import { RESTART_KUBELET, step } from '../steps.js';

export const fix = ({ node = 'every node', address = '<node-address>' } = {}): Step[] => [
  step(
    node,
    "Set --node-ip to the node's address on the cluster network. If the file already sets other flags, copy them to the new line. On Red Hat and Flatcar, the file is /etc/sysconfig/kubelet.",
    `echo KUBELET_EXTRA_ARGS=--node-ip=${address} >>/etc/default/kubelet`,
    RESTART_KUBELET,
  ),
];
