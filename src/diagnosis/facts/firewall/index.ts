import { Range } from '../../../util/range.js';
import type { Cluster } from '../view/cluster.js';
import type { Machine } from '../view/machine.js';
import { parseIptables } from './iptables.js';
import { parseNftables } from './nftables.js';
import { type Blocker, blockerOf, type Hook, type Packet, type Table } from './ruleset.js';

/** The maximum number of destinations that a rule tests from each machine. */
export const MAX_NEIGHBOURS = 8;

const tablesOf = new WeakMap<Machine, Table[]>();

export interface Block extends Blocker {
  /** Whose firewall it is. */
  machine: Machine;
  direction: 'INPUT' | 'OUTPUT' | 'FORWARD';
}

/** Follows a packet from one machine's cluster address to another's, through both firewalls. */
export function blockBetween(
  cluster: Cluster,
  [from, to]: [Machine, Machine],
  service: Pick<Packet, 'protocol' | 'port'>,
): Block | undefined {
  const [start, end] = [cluster.linkOf(from), cluster.linkOf(to)];
  if (!start || !end) return undefined;
  const packet = { ...service, source: start.address, destination: end.address };
  return (
    blockOn(from, 'OUTPUT', { ...packet, outNic: start.nic.name }) ??
    blockOn(to, 'INPUT', { ...packet, inNic: end.nic.name })
  );
}

/** Follows a packet from a pod on the machine's bridge towards another node's pod, and one the other way. */
export function blockOfPods(machine: Machine, cluster: Cluster): Block | undefined {
  const { bridge, tunnel } = machine.network;
  const podOn = ({ network }: Machine): string | undefined =>
    Range.parse(network.bridge?.addresses[0]?.range ?? '')?.at(2);
  const [own, other] = [podOn(machine), cluster.neighboursOf(machine, MAX_NEIGHBOURS).map(podOn).find(Boolean)];
  const way = (tunnel ?? cluster.linkOf(machine)?.nic)?.name;
  if (!bridge || !own || !other) return undefined;
  const web = { protocol: 'tcp', port: 8080 } as const;
  return (
    blockOn(machine, 'FORWARD', { ...web, source: own, destination: other, inNic: bridge.name, outNic: way }) ??
    blockOn(machine, 'FORWARD', { ...web, source: other, destination: own, inNic: way, outNic: bridge.name })
  );
}

const HOOKS: Record<Block['direction'], Hook[]> = {
  INPUT: ['prerouting', 'input'],
  OUTPUT: ['output', 'postrouting'],
  FORWARD: ['prerouting', 'forward', 'postrouting'],
};

function blockOn(machine: Machine, direction: Block['direction'], packet: Packet): Block | undefined {
  const tables = tablesOf.get(machine) ?? [
    ...parseIptables(machine.read('iptables')),
    ...parseNftables(machine.read('nftables')),
  ];
  tablesOf.set(machine, tables);
  const blocker = blockerOf(tables, HOOKS[direction], packet);
  return blocker && { ...blocker, machine, direction };
}
