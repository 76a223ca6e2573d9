import { availableParallelism } from 'node:os';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';
import {
  footprintOf,
  freeMemory,
  INOTIFY_INSTANCES_PER_NODE,
  inotifyInstances,
} from '../../machines/host/resources.js';
import { freeBytes } from '../../util/files.js';
import { homeDir } from '../../util/paths.js';
import { formatBytes } from '../../util/text.js';

export interface Limit {
  what: string;
  seats: number;
  detail: string;
}

const HOST_RESERVED_BYTES = 2 ** 30;

const limit = (what: string, seats: number, detail: string): Limit => ({ what, seats: Math.floor(seats), detail });

/** How many seats with this plan fit on the host, for each resource. The lowest limit comes first. */
export async function limitsOnSeats(plan: Plan, running: number, created: number): Promise<Limit[]> {
  const { memory, disk } = footprintOf(plan);
  const [memoryLeft, diskLeft] = [Math.max(0, freeMemory() - HOST_RESERVED_BYTES), await freeBytes(homeDir())];
  const cores = availableParallelism();
  const perCore = traitsOf(plan).footprint.nodesPerCore;
  const limits = [
    limit(
      'memory',
      running + memoryLeft / memory,
      `${formatBytes(memory)} per seat, ${formatBytes(memoryLeft)} available`,
    ),
    limit('disk', created + diskLeft / disk, `${formatBytes(disk)} per seat, ${formatBytes(diskLeft)} free`),
    limit('processors', (cores * perCore) / plan.nodes.length, `${perCore} nodes per processor, ${cores} available`),
    ...(traitsOf(plan).sharesKernel ? await inotifyLimit(plan) : []),
  ];
  return limits.sort((a, b) => a.seats - b.seats);
}

async function inotifyLimit({ nodes }: Plan): Promise<Limit[]> {
  const instances = await inotifyInstances();
  const perSeat = nodes.length * INOTIFY_INSTANCES_PER_NODE;
  const detail = `${perSeat} per seat, and sysctl fs.inotify.max_user_instances allows ${instances}`;
  return instances ? [limit('inotify', instances / perSeat, detail)] : [];
}
