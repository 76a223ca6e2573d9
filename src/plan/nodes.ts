import type { LabSpec } from '../labfile/schema.js';
import { sha256 } from '../support/files.js';
import type { Plan, PlannedNode, Role } from './plan.js';
import type { Range } from './range.js';

export const RESOURCE_KEYS = { 'control-plane': 'controlPlane', worker: 'worker' } as const;

export function planNodes(spec: LabSpec, range: Range, id: string): Plan['nodes'] {
  // cp1 is .11 and w1 is .21, which is easy to remember. A range without room for that is filled from .2.
  const roomy = range.size > 22 + spec.workers;
  const node = (role: Role, number: number): PlannedNode => {
    const isWorker = role === 'worker';
    const name = `${isWorker ? 'w' : 'cp'}${number}`;
    const offset = roomy ? (isWorker ? 20 : 10) : 1 + (isWorker ? spec.controlPlanes : 0);
    const own = spec.nodes[name];
    const usual = spec.resources[RESOURCE_KEYS[role]];
    return {
      name,
      role,
      address: own?.address ?? range.at(offset + number),
      cpus: own?.cpus ?? usual.cpus,
      memoryMiB: own?.memory ?? usual.memory,
      macs: { nat: macAddress(`${id}/${name}/nat`), cluster: macAddress(`${id}/${name}/cluster`) },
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
