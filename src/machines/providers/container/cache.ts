// What container labs keep in the cache. Root owns it.
import { readlink } from 'node:fs/promises';
import path from 'node:path';
import { unpackedImagesId } from '../../../artifacts/bundle/disk.js';
import type { Plan } from '../../../config/plan/plan.js';
import { namesIn, unlessMissing } from '../../../util/files.js';
import { cacheDir } from '../../../util/paths.js';
import type { StoredMachines } from '../provider.js';
import { callPrivileged } from './call.js';
import { machinesDir, REPLACED_DISKS } from './layout.js';

export function imageStoreOf(plan: Plan, bundleDir = ''): string {
  return cacheDir('unpacked', unpackedImagesId(plan, path.basename(bundleDir)));
}

/** Each disk, in a snapshot too, holds only what differs from one system in the cache. */
export async function cacheEntriesOf(lab: StoredMachines): Promise<string[]> {
  const inside = async (...parts: string[]): Promise<string[][]> =>
    (await namesIn(machinesDir(lab, ...parts))).map((name) => [...parts, name]);
  const sets = [['disks'], [REPLACED_DISKS], ...(await inside('snapshots'))];
  const disks = (await Promise.all(sets.map((set) => inside(...set)))).flat();
  const roots = await Promise.all(disks.map((disk) => unlessMissing(readlink(machinesDir(lab, ...disk, 'base')))));
  return [
    ...roots.flatMap((root) => (root ? `roots/${path.basename(root)}` : [])),
    `unpacked/${path.basename(imageStoreOf(lab.plan, lab.bundleDir))}`,
  ];
}

export function pruneAsRoot(kept: string[]): Promise<string[]> {
  return callPrivileged('pruneCache', { cache: cacheDir(), kept });
}
