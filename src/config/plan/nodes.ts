import { sha256 } from '../../util/files.js';
import type { Range } from '../../util/range.js';
import type { LabSpec } from '../labfile/schema.js';
import type { Plan, PlannedNic, PlannedNode, Role } from './plan.js';
import type { Ranges } from './ranges.js';

export const RESOURCE_KEYS = { 'control-plane': 'controlPlane', worker: 'worker' } as const;

/** cp1 is .11 and w1 is .21, which is easy to remember. In a smaller range, addresses start at .2. */
function isLargeRange(spec: LabSpec, range: Range): boolean {
  return range.size > 22 + spec.workers;
}

/** etcd needs a majority, so three is the smallest number of control planes that can lose one. */
export function apiEndpointOf({ apiEndpoint, controlPlanes }: LabSpec): 'cp1' | 'shared' {
  return apiEndpoint ?? (controlPlanes >= 3 ? 'shared' : 'cp1');
}

/** The address that the control planes share. */
export function sharedApiAddress(spec: LabSpec, range: Range): string {
  return range.at(isLargeRange(spec, range) ? 10 : range.size - 2);
}

export function planNodes(
  spec: LabSpec,
  { nodes: range, decoy }: Ranges,
  range6: Range | undefined,
  id: string,
): Plan['nodes'] {
  const node = (role: Role, number: number): PlannedNode => {
    const isWorker = role === 'worker';
    const name = `${isWorker ? 'w' : 'cp'}${number}`;
    const offsetIn = (some: Range): number =>
      number + (isLargeRange(spec, some) ? (isWorker ? 20 : 10) : 1 + (isWorker ? spec.controlPlanes : 0));
    const own = spec.nodes[name];
    const defaults = spec.resources[RESOURCE_KEYS[role]];
    const address = own?.address ?? range.at(offsetIn(range));
    // Read as hexadecimal, so that w1 is ::21 too.
    const address6 = range6?.at(Number.parseInt(`${number + (isWorker ? 20 : 10)}`, 16));
    const nic = (network: PlannedNic['network'], ...addresses: string[]): PlannedNic => ({
      network,
      mac: macAddress(`${id}/${name}/${network}`),
      addresses,
    });
    const cluster = nic('cluster', `${address}/${range.prefix}`, ...(range6 ? [`${address6}/${range6.prefix}`] : []));
    const nat = spec.network.mode === 'shared-nat' ? [] : [nic('nat')];
    const decoys = decoy ? [nic('decoy', `${decoy.at(offsetIn(decoy))}/${decoy.prefix}`)] : [];
    return {
      name,
      role,
      address,
      ...(address6 && { address6 }),
      cpus: own?.cpus ?? defaults.cpus,
      memoryMiB: own?.memory ?? defaults.memory,
      macs: { nat: (nat[0] ?? cluster).mac, cluster: cluster.mac },
      nics: spec.network.clusterNic === 3 ? [...nat, ...decoys, cluster] : [...nat, cluster, ...decoys],
    };
  };
  return [
    node('control-plane', 1),
    ...Array.from({ length: spec.controlPlanes - 1 }, (_, index) => node('control-plane', index + 2)),
    ...Array.from({ length: spec.workers }, (_, index) => node('worker', index + 1)),
  ];
}

/** Locally administered, and the same on every boot. */
function macAddress(seed: string): string {
  return `02${sha256(seed).slice(0, 10).replace(/../g, ':$&')}`;
}
