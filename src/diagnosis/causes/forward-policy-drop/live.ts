import { blockOfPods } from '../../facts/firewall/index.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.joined, (machine) => {
    const block = blockOfPods(machine, cluster);
    if (!block?.isPolicy) return undefined;
    return {
      confidence: cluster.hasFailed('pod-to-pod') ? 'certain' : 'likely',
      evidence: [machine.saw(block.shownBy, `no rule accepts a pod's packet, so this policy applies: ${block.text}`)],
      fix: fix({ block, range: cluster.podRange }),
    };
  });
