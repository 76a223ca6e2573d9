import { readdir, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { stepFailed } from '../../../../util/errors.js';
import { namesIn, unlessMissing } from '../../../../util/files.js';
import { waitUntil } from '../../../../util/wait.js';
import { CGROUPS, cgroupOf } from '../layout.js';

/** Version 2 has one tree, and version 1 has one for each controller. */
export async function removeCgroups(labId: string, node?: string): Promise<void> {
  for (const tree of ['', ...(await namesIn(CGROUPS))]) {
    await removeCgroup(path.join(CGROUPS, tree, cgroupOf(labId, node)));
  }
}

async function removeCgroup(folder: string): Promise<void> {
  const entries = await unlessMissing(readdir(folder, { withFileTypes: true }));
  if (!entries) return;
  for (const entry of entries) if (entry.isDirectory()) await removeCgroup(path.join(folder, entry.name));
  // A cgroup stays busy for a moment after its last process has ended.
  const removed = (): Promise<boolean> =>
    unlessMissing(rmdir(folder)).then(
      () => true,
      () => false,
    );
  if (!(await waitUntil(removed, { seconds: 10, everyMs: 20 })))
    throw stepFailed(`The cgroup ${folder} is still in use.`);
}
