import { shellQuote } from '../../../util/text.js';
import { cniConfigs, leftoverConfig } from '../../facts/view/cni.js';
import { type LiveRule, onEach } from '../live-rule.js';

// The pods of any other add-on may be in a namespace that was not read.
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
          `it sorts before ${hidden.join(' and ')}, so pods are given to "${leftover.plugins[0]}", which is not the cluster's add-on`,
        ),
        ...cluster.quoteWarning(failure),
      ],
      fix: [{ on: machine.name, to: 'Remove the leftover.', run: [`rm ${shellQuote(leftover.file)}`] }],
    };
  });
