import { availableParallelism, hostname } from 'node:os';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';
import {
  footprintOf,
  freeMemory,
  INOTIFY_INSTANCES_PER_NODE,
  inotifyInstances,
} from '../../machines/host/resources.js';
import { PROVIDERS } from '../../machines/providers/index.js';
import type { Room } from '../../machines/providers/provider.js';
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

/** How many seats with this plan fit, for each resource. The lowest limit comes first. */
export async function limitsOnSeats(plan: Plan, running: number, created: number): Promise<Limit[]> {
  const { sharesKernel, usesServer } = traitsOf(plan);
  const rooms = (await PROVIDERS[plan.provider].room?.()) ?? [await roomOnThisHost()];
  const limits = [
    ...limitsIn(rooms, plan, running, created),
    ...(sharesKernel && !usesServer ? await inotifyLimit(plan) : []),
  ];
  return limits.sort((a, b) => a.seats - b.seats);
}

/** A seat stays on one server, and a cluster gives each the same number. So the smallest one decides. */
export function limitsIn(rooms: Room[], plan: Plan, running: number, created: number): Limit[] {
  const { memory, disk: machines } = footprintOf(plan);
  // Each seat has one snapshot.
  const disk = machines + (traitsOf(plan).snapshotsHaveMemory ? memory : 0);
  const perCore = traitsOf(plan).footprint.nodesPerCore;
  const least = (key: Exclude<keyof Room, 'name'>): { amount: number; where: string } => {
    const [room] = rooms.toSorted((a, b) => a[key] - b[key]);
    const where = rooms.length > 1 ? ` on ${room?.name}, the least of ${rooms.length} members` : '';
    return { amount: room?.[key] ?? 0, where };
  };
  const [ram, space, cores] = [least('memory'), least('disk'), least('processors')];
  const memoryLeft = Math.max(0, ram.amount - HOST_RESERVED_BYTES);
  const onAll = (seatsOnOne: number): number => rooms.length * Math.floor(seatsOnOne);
  return [
    limit(
      'memory',
      running + onAll(memoryLeft / memory),
      `${formatBytes(memory)} per seat, ${formatBytes(memoryLeft)} available${ram.where}`,
    ),
    limit(
      'disk',
      created + onAll(space.amount / disk),
      `${formatBytes(disk)} per seat, ${formatBytes(space.amount)} free${space.where}`,
    ),
    limit(
      'processors',
      onAll((cores.amount * perCore) / plan.nodes.length),
      `${perCore} nodes per processor, ${cores.amount} available${cores.where}`,
    ),
  ];
}

async function roomOnThisHost(): Promise<Room> {
  return {
    name: hostname(),
    memory: freeMemory(),
    disk: await freeBytes(homeDir()),
    processors: availableParallelism(),
  };
}

async function inotifyLimit({ nodes }: Plan): Promise<Limit[]> {
  const instances = await inotifyInstances();
  const perSeat = nodes.length * INOTIFY_INSTANCES_PER_NODE;
  const detail = `${perSeat} per seat, and sysctl fs.inotify.max_user_instances allows ${instances}`;
  return instances ? [limit('inotify', instances / perSeat, detail)] : [];
}
