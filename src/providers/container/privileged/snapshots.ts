import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { runProgram } from '../../../support/programs.js';
import { removeTree } from '../../../support/remove.js';
import type { Place } from '../../provider.js';
import { machinesDir } from '../layout.js';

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
    // An overlay records deleted files and folders as devices and attributes, which --archive keeps.
    await runProgram(['cp', '--archive', '--reflink=auto', '--', original, draft]);
    if (existsSync(target)) await rename(target, old);
    await rename(draft, target);
  } finally {
    await Promise.all([draft, old].map(removeTree));
  }
}
