import { blockOfPods } from '../../facts/firewall/index.js';
import { openFirewall } from '../live-fixes.js';
import { type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const block = blockOfPods(machine, cluster);
    if (!block?.isPolicy) return undefined;
    const range = cluster.podRange ?? '<pod-range>';
    return {
      confidence: cluster.hasFailed('pod-to-pod') ? 'certain' : 'likely',
      evidence: [machine.saw(block.shownBy, `no rule accepts a pod's packet, so this decides: ${block.text}`)],
      fix: openFirewall(block, `-s ${range}`, `-d ${range}`),
    };
  });
