import { readFile } from 'node:fs/promises';
import { freemem, totalmem } from 'node:os';
import type { Plan } from '../plan/plan.js';

const MIB = 2 ** 20;
const GIB = 2 ** 30;
const CONTAINER_NODE = { memory: 350 * MIB, disk: 1.2 * GIB };
const VM_DISK = 2.5 * GIB;

/** What a running lab takes of the host, in bytes. */
export function footprintOf({ provider, nodes }: Plan): { memory: number; disk: number } {
  if (provider === 'container') {
    return { memory: nodes.length * CONTAINER_NODE.memory, disk: nodes.length * CONTAINER_NODE.disk };
  }
  return { memory: nodes.reduce((sum, { memoryMiB }) => sum + memoryMiB * MIB, 0), disk: nodes.length * VM_DISK };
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
