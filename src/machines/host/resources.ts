import { readFile } from 'node:fs/promises';
import { freemem, totalmem } from 'node:os';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';

const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** What a running lab takes of the host, in bytes. */
export function footprintOf(plan: Plan): { memory: number; disk: number } {
  const { memoryMiB, diskGiB } = traitsOf(plan).footprint;
  const totalMiB = plan.nodes.reduce((sum, node) => sum + (memoryMiB === 'assigned' ? node.memoryMiB : memoryMiB), 0);
  return { memory: totalMiB * MIB, disk: plan.nodes.length * diskGiB * GIB };
}

export function freeMemory(): number {
  // macOS counts its file cache as used, so what it calls free says nothing.
  return process.platform === 'darwin' ? totalmem() - 3 * GIB : freemem();
}

/** What one container node was seen to use, with room for a student's pods. */
export const INOTIFY_INSTANCES_PER_NODE = 30;

/** The limit is per user, and all container nodes run as the host's root. Zero where there is none. */
export async function inotifyInstances(): Promise<number> {
  return Number(await readFile('/proc/sys/fs/inotify/max_user_instances', 'utf8').catch(() => ''));
}
