import { existsSync } from 'node:fs';
import path from 'node:path';
import { remove, writeAtomic } from '../../../util/files.js';
import type { LabLocation, SnapshotAction } from '../provider.js';
import type { HostSystem } from '../vm/host.js';
import { ignoring } from '../vm/tool-error.js';
import { virsh, virshNames } from './virsh.js';

const COMMANDS = { save: ['snapshot-create-as'], restore: ['snapshot-revert', '--force'], delete: ['snapshot-delete'] };

export function changeSnapshot(host: HostSystem, action: SnapshotAction, machine: string, id: string): Promise<string> {
  return virsh(host, ...COMMANDS[action], machine, id);
}

export async function restoreMemory(host: HostSystem, machine: string, id: string): Promise<void> {
  await changeSnapshot(host, 'restore', machine, id);
  const paused = await virshNames(host, 'list', '--name', '--state-paused');
  if (paused.includes(machine)) await virsh(host, 'resume', machine);
}

/** libvirt has no option to leave the memory out. So it is told that the machine was off when the snapshot was taken. */
export async function restoreDisk(host: HostSystem, machine: string, id: string, { dir }: LabLocation): Promise<void> {
  const file = path.join(dir, `${machine}.${id}.xml`);
  // After an interruption, this file may be the only description that is left.
  if (!existsSync(file)) {
    const saved = await virsh(host, 'snapshot-dumpxml', '--security-info', machine, id);
    const off = saved.replace('<state>paused<', '<state>shutoff<');
    await writeAtomic(file, off.replace("<memory snapshot='internal'", "<memory snapshot='no'"));
  }
  // A new description cannot change the state in the old one. The snapshot itself is in the disk, and stays.
  await virsh(host, 'snapshot-delete', '--metadata', machine, id).catch(ignoring(/no domain snapshot/));
  await virsh(host, 'snapshot-create', '--redefine', machine, file);
  await remove(file);
  await changeSnapshot(host, 'restore', machine, id);
}
