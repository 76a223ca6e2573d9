import { cniConfigs, leftoverConfig } from '../../facts/view/cni.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

// The pods of any other pod network may be in a namespace that was not read.
const KNOWN_PLUGINS = ['bridge', 'calico', 'flannel', 'weave-net'];

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const leftover = cluster.api && leftoverConfig(machine, cluster);
    if (!leftover) return undefined;
    const hidden = cniConfigs(machine)
      .slice(1)
      .map(({ file }) => file.replace(/.*\//, ''));
    const failure = /failed to (setup|set up) .*network/i;
    const isSeen = cluster.quoteWarning(failure, { ofStuckPod: true }).length > 0;
    return {
      confidence: isSeen || KNOWN_PLUGINS.includes(leftover.plugins[0] ?? '') ? 'certain' : 'likely',
      evidence: [
        machine.saw(
          leftover.file,
          `it comes before ${hidden.join(' and ')}, so pods use "${leftover.plugins[0]}", which is not the cluster's pod network`,
        ),
        ...cluster.quoteWarning(failure),
      ],
      fix: fix({ node: machine.name, file: leftover.file }),
    };
  });
