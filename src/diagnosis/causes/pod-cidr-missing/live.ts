import { AGENT_POD } from '../../facts/names.js';
import { runsFlannel, runsVxlan } from '../../facts/view/cni.js';
import { manifestOf } from '../../facts/view/machine.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

const MESSAGE = /pod cidr not assigned|no podCidr for node/;
const MANAGER = 'kube-controller-manager';

export const inCluster: LiveRule = (cluster) => {
  const [controlPlane] = cluster.controlPlanes;
  const allocates = controlPlane?.flagOf(MANAGER, 'allocate-node-cidrs') === 'true';
  const stuck = cluster.quoteWarning(MESSAGE, { ofStuckPod: true });
  return onEach(cluster.nodes, (node) => {
    const machine = cluster.machineOf(node);
    // Some pod networks assign addresses themselves, and never look at podCIDR.
    const isNeeded = runsFlannel(cluster) || (machine && runsVxlan(machine)) || stuck.length > 0;
    if (node.podRange || !isNeeded) return undefined;
    const range = cluster.api?.flannelRange ?? machine?.find('/etc/lab/vxlan.conf', /^POD_NETWORK=(\S+)/m);
    return {
      // With the flag, the controller manager may be down, or the node may have only just joined.
      confidence: controlPlane?.has(manifestOf(MANAGER)) && !allocates ? 'certain' : 'likely',
      evidence: [
        ...(controlPlane?.has(manifestOf(MANAGER)) && !allocates
          ? [controlPlane.saw(manifestOf(MANAGER), 'there is no --allocate-node-cidrs=true')]
          : []),
        fromApi(`${node.name} has no spec.podCIDR`),
        ...(machine?.quote('journal lab-vxlan', MESSAGE) ?? []),
        ...cluster.quoteLog(AGENT_POD, MESSAGE),
        ...stuck,
      ],
      fix: allocates ? undefined : fix({ node: cluster.admin, range }),
    };
  });
};
