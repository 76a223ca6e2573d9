import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import path from 'node:path';
import { rename } from '../../../../util/files.js';
import { withLock } from '../../../../util/lock.js';
import { removeTree } from '../../../../util/remove.js';
import { allFinished } from '../../../../util/wait.js';
import type { LabLocation } from '../../provider.js';
import { machinesDir, REPLACED_DISKS } from '../layout.js';
import { copyDisk } from './copy-disk.js';

type SnapshotRequest = LabLocation & { snapshot: string };

export function saveSnapshot(request: SnapshotRequest): Promise<void> {
  const draft = machinesDir(request, 'snapshots', '.draft');
  return withDisks(request, (disks) => withCopy(disks, draft, (copy) => rename(copy, snapshotDir(request))));
}

/** At every moment, either `disks` is complete, or it is missing and the replaced disks are complete. */
export function restoreSnapshot(request: SnapshotRequest): Promise<void> {
  return withDisks(request, (disks) =>
    withCopy(snapshotDir(request), `${disks}.draft`, async (copy) => {
      if (existsSync(disks)) await rename(disks, machinesDir(request, REPLACED_DISKS));
      try {
        await rename(copy, disks);
      } finally {
        await recoverRestore(request);
      }
    }),
  );
}

export function deleteSnapshot(request: SnapshotRequest): Promise<void> {
  return removeTree(snapshotDir(request));
}

/** For all work on the disks. It has a lock of its own, because root's process outlives a command that is killed. */
export function withDisks(lab: LabLocation, work: (disks: string) => Promise<void>): Promise<void> {
  const disks = machinesDir(lab, 'disks');
  return withLock(
    disks,
    () => {},
    async () => {
      await recoverRestore(lab);
      await work(disks);
    },
  );
}

/** Undoes a restore that stopped between its two renames, and cleans up after any other. */
async function recoverRestore(lab: LabLocation): Promise<void> {
  const [disks, replaced] = [machinesDir(lab, 'disks'), machinesDir(lab, REPLACED_DISKS)];
  if (!existsSync(disks) && existsSync(replaced)) await rename(replaced, disks);
  await removeTree(replaced);
}

function snapshotDir(request: SnapshotRequest): string {
  return machinesDir(request, 'snapshots', request.snapshot);
}

/** `use` runs only when the copy is complete, so a full disk loses nothing. */
async function withCopy(original: string, copy: string, use: (copy: string) => Promise<void>): Promise<void> {
  const nodes = (await readdir(original)).filter((name) => !name.endsWith('.draft'));
  await removeTree(copy);
  await mkdir(copy, { recursive: true });
  try {
    await allFinished(nodes.map((node) => copyDisk(path.join(original, node), path.join(copy, node))));
    await use(copy);
  } finally {
    await removeTree(copy);
  }
}
