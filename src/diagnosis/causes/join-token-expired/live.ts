import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { joinWithNewToken } from '../steps.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const tried = [...new Set(machine.lines('join-tokens'))];
    const valid = cluster.api?.tokenIds;
    if (machine.hasJoined || !valid || tried.length === 0 || tried.some((id) => valid.includes(id))) return undefined;
    // The controller manager signs cluster-info. While it is down, a valid token is not listed either.
    const isSigning = cluster.pods(/^kube-controller-manager-/).some(({ isReady }) => isReady);
    return {
      confidence: isSigning ? 'certain' : 'possible',
      evidence: [
        machine.saw(
          'its join command',
          `the node has not joined, and uses the token with the id ${tried.join(' or ')}`,
        ),
        fromApi(`cluster-info is signed for ${valid.length > 0 ? `${valid.join(', ')} only` : 'no token'}`),
      ],
      fix: joinWithNewToken({ node: machine.name, admin: cluster.admin }),
    };
  });
