import { type Cluster, isReporting } from '../../facts/view/cluster.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { RESTART_KUBELET } from '../live-fixes.js';
import { fromApi, type LiveRule, onEach } from '../live-rule.js';

export const inCluster: LiveRule = (cluster) => {
  const registered = cluster.api
    ? cluster.nodes
        .filter(isReporting)
        .map((node) => ({ name: node.name, address: node.address, machine: cluster.machineOf(node) }))
    : cluster.joined.map((machine) => ({ name: machine.name, address: machine.kubelet.flag('node-ip'), machine }));
  const registeredAt = groupBy(registered, ({ address }) => address);
  const logsFail = cluster.hasFailed('logs');

  return onEach(registered, ({ name, address, machine }) => {
    const own = machine && cluster.linkOf(machine);
    // `--node-ip=::` and `0.0.0.0` only choose a family.
    if (!address || ['::', '0.0.0.0'].includes(address) || address === own?.address) return undefined;
    const isShared = cluster.holdersOf(address).length > 1 || (registeredAt.get(address)?.length ?? 0) > 1;
    // A second address of a node's own may be meant, and counts only where the API server cannot reach it.
    if (!isShared && !(own && logsFail)) return undefined;
    const flag = machine?.kubelet.flag('node-ip');
    return {
      confidence: isShared ? 'certain' : 'likely',
      evidence: [
        fromApi(`${name} registers the InternalIP ${address}${isShared ? ', which other nodes have too' : ''}`),
        ...(machine && own
          ? [
              machine.saw('ip address', `the other nodes reach it at ${own.address}, on ${own.nic.name}`),
              machine.saw("the kubelet's flags", flag ? `--node-ip=${flag}` : 'there is no --node-ip'),
            ]
          : []),
      ],
      fix: machine && fixOn(machine, cluster),
    };
  });
};

function fixOn(machine: Machine, cluster: Cluster): Step[] {
  const flag = `--node-ip=${cluster.linkOf(machine)?.address ?? '<node-address>'}`;
  const run = [`echo KUBELET_EXTRA_ARGS=${flag} >>/etc/default/kubelet`, RESTART_KUBELET];
  return [{ on: machine.name, to: 'Tell the kubelet which address to register.', run }];
}
