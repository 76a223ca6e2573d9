import { existsSync } from 'node:fs';
import { mkdir, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { removeTree } from '../../../support/remove.js';
import { allFinished } from '../../../support/wait.js';
import type { Place } from '../../provider.js';
import { machinesDir } from '../layout.js';
import { copyDisk } from './copy-disk.js';

type SnapshotRequest = Place & { snapshot: string };

export function saveSnapshot(request: SnapshotRequest): Promise<void> {
  return replaceWithCopy(snapshotDir(request), machinesDir(request, 'disks'));
}

export function restoreSnapshot(request: SnapshotRequest): Promise<void> {
  return replaceWithCopy(machinesDir(request, 'disks'), snapshotDir(request));
}

export function deleteSnapshot(request: SnapshotRequest): Promise<void> {
  return removeTree(snapshotDir(request));
}

function snapshotDir(request: SnapshotRequest): string {
  return machinesDir(request, 'snapshots', request.snapshot);
}

/** The target is touched only once the copy is whole, so a full disk loses nothing. */
async function replaceWithCopy(target: string, original: string): Promise<void> {
  const [draft, old] = [`${target}.draft`, `${target}.old`];
  await mkdir(path.dirname(target), { recursive: true });
  await Promise.all([draft, old].map(removeTree));
  try {
    const disks = (await readdir(original)).filter((name) => !name.endsWith('.draft'));
    await allFinished(disks.map((node) => copyDisk(path.join(original, node), path.join(draft, node))));
    if (existsSync(target)) await rename(target, old);
    await rename(draft, target);
  } finally {
    await Promise.all([draft, old].map(removeTree));
  }
}
