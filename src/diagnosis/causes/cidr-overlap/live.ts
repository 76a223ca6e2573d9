import { Range } from '../../../util/range.js';
import { inRange } from '../../facts/view/addresses.js';
import type { Cluster } from '../../facts/view/cluster.js';
import { groupBy } from '../../facts/view/group.js';
import type { Machine } from '../../facts/view/machine.js';
import type { Link } from '../../facts/view/network.js';
import type { Evidence } from '../finding.js';
import { fromApi, type LiveRule } from '../live-rule.js';

const VIRTUAL_KINDS = ['bridge', 'dummy', 'geneve', 'ipip', 'openvswitch', 'vxlan', 'wireguard'];

export const inCluster: LiveRule = (cluster) => {
  const [pods, services] = [cluster.podRange, cluster.serviceRange].map((range) => Range.parse(range ?? ''));
  const onLinks = cluster.machines.flatMap((machine) =>
    machine.network.links
      .filter((link) => !isPodNetworkDevice(link, machine, cluster))
      .map(({ nic, range }) => ({ range, owner: `the network of ${nic.name}`, machine })),
  );
  const networks = [...groupBy(onLinks, ({ range }) => range).values()].map(([first]) => first);
  const addresses = cluster.nodes.flatMap(({ name, address }) =>
    address ? [{ range: `${address}/32`, owner: `the address of ${name}`, machine: undefined }] : [],
  );

  const clashes = (label: string, own: Range | undefined): Evidence[] =>
    (networks.length > 0 ? networks : addresses)
      .filter(({ range }) => own && Range.parse(range)?.overlaps(own))
      .map(({ range, owner, machine }) => {
        const text = `the ${label} range ${own} overlaps ${range}, ${owner}`;
        return machine?.saw('ip address', text) ?? fromApi(text);
      });
  const evidence = [
    ...clashes('pod', pods),
    ...clashes('service', services),
    ...(services && pods?.overlaps(services)
      ? [fromApi(`the pod range ${pods} overlaps the service range ${services}`)]
      : []),
  ];
  if (evidence.length === 0) return undefined;
  const clashing = networks.filter(({ range }) => !pods || pods.overlaps(Range.of(range)));
  const taken = cluster.nodes.filter(({ podRange }) =>
    clashing.some(({ range }) => Range.parse(podRange ?? '')?.overlaps(Range.of(range))),
  );
  return {
    confidence: 'certain',
    evidence: [
      ...evidence,
      ...taken.map(({ name, podRange }) => fromApi(`${name}'s pods get their addresses from ${podRange}`)),
    ],
  };
};

/** A pod network gives its devices addresses from the pod range. Their names vary. */
function isPodNetworkDevice({ nic, address, range }: Link, machine: Machine, cluster: Cluster): boolean {
  const node = cluster.nodeOf(machine);
  const isNodesOwn = address === node?.address || nic === machine.network.defaultLink?.nic;
  const isFromItsShare = inRange(address, node?.podRange) || range.endsWith('/32');
  return VIRTUAL_KINDS.includes(nic.kind ?? '') && isFromItsShare && !isNodesOwn;
}
