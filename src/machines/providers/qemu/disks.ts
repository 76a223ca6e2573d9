import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { PlannedNode } from '../../../config/plan/plan.js';
import { DISK_GIB } from '../../../config/virtualbox-recipe.js';
import { remove, rename, writeAtomic } from '../../../util/files.js';
import type { Progress } from '../../../util/progress.js';
import type { Machines, SnapshotAction } from '../provider.js';
import type { HostSystem } from '../vm/host.js';
import { cachedImage, imageRequest } from '../vm/image.js';
import { qcow2SizeGiB } from '../vm/qcow2.js';
import { writeSetupFile } from '../vm/setup-file.js';
import { linkIntoLab } from '../vm/shared-files.js';
import { runTool } from '../vm/tool-error.js';
import { findTool } from './installation.js';
import { QEMU_ERRORS } from './known-errors.js';
import { BASE_IMAGE, BOOT_MARK, DISK, RESUME_MARK, SERIAL_LOG } from './layout.js';
import type { Machine } from './machine.js';

interface ImageInfo {
  snapshots?: { name: string; 'vm-state-size': number }[];
}

const SNAPSHOT_FLAGS: Record<SnapshotAction, string> = { save: '-c', restore: '-a', delete: '-d' };

export async function ensureBaseImage(host: HostSystem, machines: Machines, progress: Progress): Promise<void> {
  const base = path.join(machines.dir, BASE_IMAGE);
  if (existsSync(base)) return;
  const image = await cachedImage(imageRequest(host, machines.plan, machines.offline, progress));
  await qcow2SizeGiB(image, 'qemu');
  await linkIntoLab(host, image, base, progress);
}

export function hasDisk(machine: Machine): boolean {
  return existsSync(machine.file(DISK));
}

/** The disk appears last, because it is what makes a machine exist. */
export async function createDisk(
  host: HostSystem,
  machines: Machines,
  node: PlannedNode,
  machine: Machine,
): Promise<void> {
  await mkdir(machine.folder, { recursive: true, mode: 0o700 });
  for (const stale of [BOOT_MARK, RESUME_MARK, SERIAL_LOG]) await remove(machine.file(stale));
  await writeSetupFile(machines, node);
  const sizeGiB = Math.max(DISK_GIB, await qcow2SizeGiB(path.join(machines.dir, BASE_IMAGE), 'qemu'));
  const draft = `${DISK}.draft`;
  // The path is relative, so the lab's folder can move.
  const backing = ['-b', `../../${BASE_IMAGE}`, '-F', 'qcow2'];
  await qemuImg(host, machine, ['create', '-q', '-f', 'qcow2', ...backing, draft, `${sizeGiB}G`]);
  await rename(machine.file(draft), machine.file(DISK));
}

/** Snapshots are inside the disk's file. A machine that runs has locked it, so its QEMU must do the work. */
export async function changeSnapshot(
  host: HostSystem,
  machine: Machine,
  action: SnapshotAction,
  id: string,
): Promise<void> {
  if (action !== 'restore' && (await machine.isRunning()))
    return machine.changeSnapshot(action === 'save' ? 'savevm' : 'delvm', id);
  const { snapshots = [] }: ImageInfo = JSON.parse(await qemuImg(host, machine, ['info', '--output=json', DISK]));
  const known = snapshots.find(({ name }) => name === id);
  // A machine that was replaced has lost its snapshots, and an interrupted command may have deleted some.
  if (action === 'delete' && !known) return;
  if (action === 'restore') await remove(machine.file(RESUME_MARK));
  await qemuImg(host, machine, ['snapshot', SNAPSHOT_FLAGS[action], id, DISK]);
  if (action === 'restore' && known?.['vm-state-size']) await writeAtomic(machine.file(RESUME_MARK), id);
}

function qemuImg(host: HostSystem, { folder }: Machine, args: string[]): Promise<string> {
  return runTool(host, [findTool(host, 'qemu-img') ?? 'qemu-img', ...args], QEMU_ERRORS, folder);
}
