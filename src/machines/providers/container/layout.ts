import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { NatNetwork, PlannedNode } from '../../../config/plan/plan.js';
import type { Seed } from '../../../config/render/cloud-init.js';
import { namesIn } from '../../../util/files.js';
import { readDisposable } from '../../../util/stored.js';
import type { LabLocation, PortForward } from '../provider.js';

/** Everything that the root process knows about a lab. */
export interface BootRequest extends LabLocation {
  nodes: (Pick<PlannedNode, 'name' | 'address' | 'nics'> & { seed: Seed })[];
  /** The nodes to start. */
  wanted: string[];
  nat: NatNetwork;
  /** Traffic to these ranges never leaves through the NAT. */
  labRanges: string[];
  /** Present where nodes may reach the internet. The host's own networks stay unreachable. */
  online?: { hostRanges: string[] };
  forwards: PortForward[];
  bundleDir?: string;
  /** Where the bundle's images may be kept unpacked. */
  imageStore?: string;
  root: { archive: string; dir: string };
}

const statusSchema = z.object({ running: z.array(z.string()), failure: z.string().optional() });

export type SupervisorStatus = z.infer<typeof statusSchema>;

export const SUPERVISOR_MARK = 'lab-supervisor';

/** Names the nodes that the supervisor is to start. A signal cannot carry them. */
export const WANTED_NODES = 'wanted.json';

/** The one part of a lab's folder that belongs to root. */
export function machinesDir({ dir }: LabLocation, ...parts: string[]): string {
  return path.join(dir, 'machines', ...parts);
}

export function diskDir(lab: LabLocation, node: string): string {
  return machinesDir(lab, 'disks', node);
}

export const CGROUPS = '/sys/fs/cgroup';

export function cgroupOf(labId: string, node = ''): string {
  return path.posix.join(`/lab-${labId}`, node);
}

/** Where a restore keeps the present disks until the snapshot's are in their place. */
export const REPLACED_DISKS = 'disks.old';

/** True also after an interrupted restore, which the next boot undoes. */
export function hasDisk(lab: LabLocation, node: string): boolean {
  return existsSync(machinesDir(lab, existsSync(machinesDir(lab, 'disks')) ? 'disks' : REPLACED_DISKS, node));
}

export async function readStatus(lab: LabLocation): Promise<SupervisorStatus | undefined> {
  return readDisposable(machinesDir(lab, 'status.json'), statusSchema);
}

/** Searches by command line, because a PID file can be lost in a crash and a process id can be reused. */
export async function findSupervisor({ id }: LabLocation): Promise<number | undefined> {
  for (const pid of (await namesIn('/proc')).filter((name) => /^\d+$/.test(name))) {
    const read = (file: string): Promise<string> => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '');
    if (!(await read('cmdline')).endsWith(`\0${SUPERVISOR_MARK}\0${id}\0`)) continue;
    // `unshare` has the same arguments. The supervisor is process 1 of its own namespace.
    if (/^NSpid:(\s+\d+)+\s+1$/m.test(await read('status'))) return Number(pid);
  }
  return undefined;
}
