import { Range } from '../../util/range.js';
import { count, listOf } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import { DEFAULT_PROVIDER, PROVIDER_TRAITS, providersWhere } from '../providers.js';
import type { Environment } from './environment.js';

export type RangeKey = 'nodes' | 'pods' | 'services' | 'decoy';
export type Fault = Pick<Problem, 'id' | 'message' | 'why'>;

export const POD_PREFIX_PER_NODE = 24;
export const RANGE_LABELS: Record<RangeKey, string> = {
  nodes: 'the node range',
  pods: 'the pod range',
  services: 'the service range',
  decoy: "the decoy's range",
};

/** A network that a range must stay clear of. */
export interface Obstacle {
  id: string;
  label: string;
  range: Range;
  why: string;
}

const SPECIAL: [range: string, label: string][] = [
  ['0.0.0.0/8', 'the reserved range'],
  ['127.0.0.0/8', 'the loopback range'],
  ['169.254.0.0/16', 'the link-local range'],
  ['224.0.0.0/3', 'the multicast and reserved range'],
];

const TAKERS: Record<RangeKey, string> = { nodes: 'Nodes', pods: 'Pods', services: 'Services', decoy: 'Decoy NICs' };

/** What is in the way of a range, apart from the lab's other ranges. */
export function fixedObstacles(key: RangeKey, spec: LabSpec, environment: Environment): Obstacle[] {
  // Containers imitate VirtualBox's NAT, so they add no range of their own.
  const possible = environment.provider ? [environment.provider] : providersWhere(({ sharesKernel }) => !sharesKernel);
  // Under a shared NAT, the node range is the NAT's.
  const providers = spec.network.mode === 'shared-nat' ? [] : possible;
  const hostRoutes = spec.network.mode === 'host-only' ? (environment.hostRoutes ?? []) : [];
  return [
    ...SPECIAL.map(([range, label]) => ({
      id: 'reserved-range',
      label,
      range: Range.of(range),
      why: 'The kernel does not route these addresses like others.',
    })),
    ...providers.map((provider) => ({
      id: 'nat-overlap',
      label: PROVIDER_TRAITS[provider].nat.label,
      range: Range.of(PROVIDER_TRAITS[provider].nat.range),
      why: `${TAKERS[key]} would take addresses that every node uses for its gateway and DNS.`,
    })),
    ...hostRoutes.map(({ range, device }) => ({
      id: 'host-route-overlap',
      label: `this host's route on ${device} to`,
      range: Range.of(range),
      why: "A host-only lab is part of the host's networks, so either the lab or that network would be out of reach.",
    })),
  ];
}

export function labObstacle(key: RangeKey, other: RangeKey, range: Range): Obstacle {
  const why = `${TAKERS[key]} and ${other} would get the same addresses. kubeadm allows it, and no later error says so.`;
  return { id: 'range-overlap', label: RANGE_LABELS[other], range, why };
}

export function overlapFaults(key: RangeKey, range: Range, obstacles: Obstacle[]): Fault[] {
  return obstacles
    .filter((obstacle) => obstacle.range.overlaps(range))
    .map(({ id, label, range: other, why }) => {
      const relation =
        range.prefix === other.prefix ? 'is the same as' : range.contains(other) ? 'contains' : 'lies in';
      return { id, message: `${RANGE_LABELS[key]} ${range} overlaps: it ${relation} ${label} ${other}.`, why };
    });
}

/** What is wrong with a range whatever the others are. */
export function ownFaults(key: RangeKey, range: Range, spec: LabSpec, environment: Environment): Fault[] {
  const nodeCount = spec.controlPlanes + spec.workers;
  const fault = (id: string, what: string, why: string): Fault[] => [
    { id, message: `${RANGE_LABELS[key]} ${range} ${what}.`, why },
  ];
  const tooSmall = `is too small for ${count(nodeCount, 'node')}`;

  if (key === 'services') {
    if (range.prefix < 12) return fault('service-range-size', 'is too large', 'kubeadm refuses one larger than a /12.');
    if (range.prefix > 28)
      return fault('service-range-size', 'is too small', 'kubeadm refuses one smaller than a /28.');
    return [];
  }
  if (key === 'pods') {
    const room = Math.floor(2 ** (POD_PREFIX_PER_NODE - range.prefix));
    const why = `Each node takes a /${POD_PREFIX_PER_NODE}, so it has room for ${room}; a node without one starts no pods.`;
    if (room < nodeCount) return fault('pod-range-size', tooSmall, why);
    return room > 2 ** 16 ? fault('pod-range-size', 'is too large', 'kubeadm refuses one larger than a /8.') : [];
  }
  const allowed = key === 'nodes' ? allowedHostOnly(spec, environment) : undefined;
  const needed = nodeCount + Number(key === 'nodes' && spec.apiEndpoint === 'shared');
  return [
    ...(range.size - 3 < needed
      ? fault('node-range-size', tooSmall, 'Its first two addresses and its last cannot be given to nodes.')
      : []),
    ...(allowed && !allowed.some((permitted) => permitted.contains(range))
      ? fault(
          'hostonly-range-refused',
          'is not one that VirtualBox allows for a host-only network',
          `\`vagrant up\` would stop. It allows ${listOf(allowed.map(String)) || 'none'}, as /etc/vbox/networks.conf decides.`,
        )
      : []),
  ];
}

export function allowedHostOnly(spec: LabSpec, environment: Environment): Range[] | undefined {
  const applies =
    spec.network.mode === 'host-only' && PROVIDER_TRAITS[environment.provider ?? DEFAULT_PROVIDER].limitsHostOnlyRanges;
  return applies ? environment.hostOnlyRanges?.map(Range.of) : undefined;
}
