// The kernel's freezer stops all processes of a lab at once. Anyone can read it, and root can set it.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { stepFailed } from '../../../util/errors.js';
import { unlessMissing } from '../../../util/files.js';
import { waitUntil } from '../../../util/wait.js';
import type { LabLocation } from '../provider.js';
import { CGROUPS, cgroupOf } from './layout.js';

interface Freezer {
  file: string;
  on: string;
  off: string;
  /** This file has this line when the last process has stopped. */
  done: { file: string; line: string };
}

const FREEZE_SECONDS = 60;

function freezerOf({ id }: LabLocation): Freezer {
  if (existsSync(path.join(CGROUPS, 'cgroup.controllers'))) {
    const folder = path.join(CGROUPS, cgroupOf(id));
    const done = { file: path.join(folder, 'cgroup.events'), line: 'frozen 1' };
    return { file: path.join(folder, 'cgroup.freeze'), on: '1', off: '0', done };
  }
  const file = path.join(CGROUPS, 'freezer', cgroupOf(id), 'freezer.state');
  return { file, on: 'FROZEN', off: 'THAWED', done: { file, line: 'FROZEN' } };
}

export async function isFrozen(lab: LabLocation): Promise<boolean> {
  const { file, off } = freezerOf(lab);
  return ((await unlessMissing(readFile(file, 'utf8'))) ?? off).trim() !== off;
}

/** Returns when nothing writes to the nodes' disks any more. */
export async function freeze(lab: LabLocation): Promise<void> {
  const { file, on, done } = freezerOf(lab);
  const tryToFreeze = async (): Promise<boolean> => {
    // With cgroup v1, each write tries the remaining processes again.
    await writeFile(file, on);
    return (await readFile(done.file, 'utf8')).split('\n').includes(done.line);
  };
  if (await waitUntil(tryToFreeze, { seconds: FREEZE_SECONDS, everyMs: 10 })) return;
  await thaw(lab);
  throw stepFailed('The nodes cannot be paused, because a process on them is waiting for a disk or a file server.');
}

export async function thaw(lab: LabLocation): Promise<void> {
  const { file, off } = freezerOf(lab);
  if (await isFrozen(lab)) await writeFile(file, off);
}
