import { listOf } from '../../../util/text.js';
import { cniConfigs, leftoverConfig } from '../../facts/view/cni.js';
import type { Step } from '../finding.js';
import { fromStuckPod, type LiveRule, onEach } from '../live-rule.js';

const MESSAGE = /failed to find plugin/;
const FIRST = ['flannel', 'bridge', 'host-local'];

const freeAddresses = (on: string): Step => ({
  on,
  to: 'Free the addresses that failed pods have kept.',
  run: [
    'for lease in /{run,var/lib}/cni/networks/*/[0-9]*; do ctr -n k8s.io containers info "$(head -c 64 "$lease")" || rm -f "$lease"; done >/dev/null 2>&1',
  ],
});

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const [config] = cniConfigs(machine);
    if (!config || !machine.has('cni-plugins') || leftoverConfig(machine, cluster)) return undefined;
    const folder = machine.read('cni-folder');
    const missing = [...new Set(config.plugins)].filter((plugin) => !machine.lines('cni-plugins').includes(plugin));
    if (missing.length === 0) return undefined;
    // Attempts got as far as taking an address, and could not be undone.
    const hasLeaked = config.plugins.includes('host-local') && missing.every((plugin) => !FIRST.includes(plugin));
    const copy = {
      on: machine.name,
      to: "Install the plugins from lab's bundle.",
      run: [`install -D -t ${folder} /opt/lab/bundle/cni/*`],
    };
    // Only containerd's first folder was read. It may have more, and another runtime has its own.
    const isOnlyFolder =
      machine.servesCri && !/bin_dirs\s*=.*(,|\[\s*$)/m.test(machine.read('/etc/containerd/config.toml'));
    const isSeen = cluster.quoteWarning(MESSAGE, { ofStuckPod: true }).length > 0;
    return {
      confidence: isOnlyFolder || isSeen ? 'certain' : 'possible',
      evidence: [
        machine.saw(config.file, `it needs ${listOf(missing)}, and the runtime finds no such program in ${folder}`),
        ...cluster.quoteWarning(MESSAGE),
      ],
      fix: machine.has('/etc/lab/resolv.conf')
        ? [copy, ...(hasLeaked ? [freeAddresses(machine.name)] : [])]
        : undefined,
    };
  }) ?? fromStuckPod(cluster, MESSAGE);
