// The kernel's freezer stops all processes of a lab at once. Anyone can read it, and root can set it.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from '../../../util/files.js';
import type { LabLocation } from '../provider.js';
import { CGROUPS, cgroupOf } from './layout.js';

function freezerOf({ id }: LabLocation): { file: string; on: string; off: string } {
  return existsSync(path.join(CGROUPS, 'cgroup.controllers'))
    ? { file: path.join(CGROUPS, cgroupOf(id), 'cgroup.freeze'), on: '1', off: '0' }
    : { file: path.join(CGROUPS, 'freezer', cgroupOf(id), 'freezer.state'), on: 'FROZEN', off: 'THAWED' };
}

export async function isFrozen(lab: LabLocation): Promise<boolean> {
  const { file, off } = freezerOf(lab);
  return ((await unlessMissing(readFile(file, 'utf8'))) ?? off).trim() !== off;
}

export async function freeze(lab: LabLocation): Promise<void> {
  const { file, on } = freezerOf(lab);
  await writeFile(file, on);
}

export async function thaw(lab: LabLocation): Promise<void> {
  const { file, off } = freezerOf(lab);
  if (await isFrozen(lab)) await writeFile(file, off);
}
