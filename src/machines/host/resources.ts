import { readFile } from 'node:fs/promises';
import { freemem, totalmem } from 'node:os';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';

const MIB = 2 ** 20;
const GIB = 2 ** 30;

/** The memory and disk space that a running lab uses, in bytes. */
export function footprintOf(plan: Plan): { memory: number; disk: number } {
  const { memoryMiB, diskGiB } = traitsOf(plan).footprint;
  const totalMiB = plan.nodes.reduce((sum, node) => sum + (memoryMiB === 'assigned' ? node.memoryMiB : memoryMiB), 0);
  return { memory: totalMiB * MIB, disk: plan.nodes.length * diskGiB * GIB };
}

export function freeMemory(): number {
  // macOS counts its file cache as used, so its free memory is misleading.
  return process.platform === 'darwin' ? totalmem() - 3 * GIB : freemem();
}

/** The measured use of one container node, plus a margin for a student's pods. */
export const INOTIFY_INSTANCES_PER_NODE = 30;

/** The limit is per user, and all container nodes run as the host's root. Zero if there is no limit. */
export async function inotifyInstances(): Promise<number> {
  return Number(await readFile('/proc/sys/fs/inotify/max_user_instances', 'utf8').catch(() => ''));
}
