import { MAX_PEERS } from '../../facts/names.js';
import type { Cluster } from '../../facts/view/cluster.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Evidence } from '../finding.js';
import type { LiveRule } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) => {
  const nics = cluster.joined.flatMap((machine) => {
    const nic = cluster.linkOf(machine)?.nic;
    return nic ? [{ machine, nic }] : [];
  });
  const byMtu = groupBy(nics, ({ nic }) => nic.mtu);
  const sharing = (mtu: number): number => byMtu.get(mtu)?.length ?? 0;
  const [common = 0] = nics.map(({ nic }) => nic.mtu).toSorted((a, b) => sharing(b) - sharing(a) || b - a);
  const odd = nics.filter(({ nic }) => nic.mtu !== common);
  const losses = cluster.joined.flatMap((from) =>
    cluster
      .neighboursOf(from, MAX_PEERS)
      .filter(({ hasJoined }) => hasJoined)
      .flatMap((to) => lossBetween(from, to, cluster)),
  );
  if (odd.length + losses.length === 0) return undefined;

  const wasProbed = cluster.machines.some(({ facts }) => Object.keys(facts.probes).length > 0);
  return {
    confidence: losses.length > 0 ? 'certain' : wasProbed ? 'note' : 'likely',
    nodes: odd.map(({ machine }) => machine.name),
    evidence: [
      ...odd.map(({ machine, nic }) =>
        machine.saw('ip link', `${nic.name} has the MTU ${nic.mtu}, but the other nodes have ${common}`),
      ),
      ...losses.slice(0, 3),
    ],
    fix:
      odd.length > 0
        ? odd.flatMap(({ machine, nic }) =>
            fix({ node: machine.name, nic: nic.name, mtu: `${common}`, tools: machine.tools }),
          )
        : undefined,
  };
};

function lossBetween(from: Machine, to: Machine, cluster: Cluster): Evidence[] {
  return [cluster.linkOf(to)?.address, to.network.podGateway]
    .filter((target) => from.reaches('small', target) && from.reaches('large', target) === false)
    .slice(0, 1)
    .map((target) => from.saw('ping', `${to.name} answers a small packet at ${target}, but not a full-size packet`));
}
