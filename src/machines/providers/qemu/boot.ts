import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import type { PlannedNode } from '../../../config/plan/plan.js';
import { BOOT_SECONDS } from '../../../config/render/vagrantfile.js';
import { asLabError, hostLacks } from '../../../util/errors.js';
import { remove, rename, writeAtomic } from '../../../util/files.js';
import { hostCommand } from '../../../util/host-shell.js';
import type { Note, Progress } from '../../../util/progress.js';
import { pauseMs, retryUntil } from '../../../util/wait.js';
import type { Machines } from '../provider.js';
import type { Booter } from '../vm/boot.js';
import type { HostSystem } from '../vm/host.js';
import { closingOnError } from './channel.js';
import { machineCommand } from './command-line.js';
import { createDisk, hasDisk } from './disks.js';
import { findEngine } from './installation.js';
import { BOOT_MARK, DISK, INTERRUPTED_DISK, RESUME_MARK, SERIAL_LOG } from './layout.js';
import { Machine } from './machine.js';
import { connectMachines } from './network.js';

const GREETING_SECONDS = 3;

export function qemuBooter(host: HostSystem, machines: Machines, progress: Progress): Booter {
  async function launch(node: PlannedNode, machine: Machine): Promise<void> {
    const engine = await findEngine(host);
    if (!engine) throw hostLacks('QEMU is not installed.', 'To see what this provider needs, run `lab doctor`.');
    if (!hasDisk(machine)) await createDisk(host, machines, node, machine);
    const command = machineCommand(engine, machines, node);
    const run = (...more: string[]): Promise<void> => {
      progress.log(hostCommand([...command.command, ...more]));
      return machine.launch({ ...command, command: [...command.command, ...more] }, host.platform);
    };
    // Loading the memory also resets the disk, so it must happen only once.
    const snapshot = await machine.read(RESUME_MARK);
    await remove(machine.file(RESUME_MARK));
    if (!snapshot) return run();
    await run('-loadvm', snapshot).catch((error: unknown) => {
      // Another version of QEMU, or another processor, may refuse it.
      progress.log(asLabError(error).advice.join('\n'));
      progress.say(`QEMU cannot load the saved memory of ${node.name}, so it boots from the snapshot's disk.`);
      return run();
    });
  }

  async function boot(node: PlannedNode, note: Note): Promise<boolean> {
    const machine = new Machine(machines, node.name);
    if (!(await machine.isRunning())) await launch(node, machine);
    await connectMachines(machines);
    note('waiting for SSH');
    if (!(await awaitSsh(machines, machine))) return false;
    if (!hasBootMark(machine)) await finishFirstBoot(machines, machine, progress);
    return true;
  }

  return {
    boot,
    powerOff: (node) => new Machine(machines, node).powerOff(),
    discardIfNew: (node) => discardIfNew(new Machine(machines, node)),
    serialLog: (node) => new Machine(machines, node).read(SERIAL_LOG),
  };
}

export function hasBootMark(machine: Machine): boolean {
  return existsSync(machine.file(BOOT_MARK));
}

/** Whether nobody can have used the machine yet. Its first boot may have finished after `lab` was killed. */
export async function isNew(machine: Machine): Promise<boolean> {
  if (hasBootMark(machine)) return false;
  // systemd allows logins over SSH and on the console at the same point.
  if (!(await machine.read(SERIAL_LOG)).includes(' login: ')) return true;
  await writeAtomic(machine.file(BOOT_MARK), '');
  return false;
}

/** The disk is only set aside, because an image may show no login prompt on its serial console. */
export async function discardIfNew(machine: Machine): Promise<void> {
  if (hasDisk(machine) && (await isNew(machine))) await rename(machine.file(DISK), machine.file(INTERRUPTED_DISK));
}

/** False if the machine stops, or stays silent until the deadline. */
async function awaitSsh(machines: Machines, machine: Machine): Promise<boolean> {
  const { timeoutScale } = machines;
  const look = async (): Promise<'ready' | 'booting' | 'stopped'> => {
    if (await greets(sshPort(machines, machine), GREETING_SECONDS * timeoutScale)) return 'ready';
    const state = await machine.runState();
    if (state === 'io-error') {
      throw hostLacks(
        `${machine.node} is paused, because it cannot write to its disk.`,
        'Free some space, and run `lab up` again.',
      );
    }
    return state === 'running' || (state === undefined && (await machine.isRunning())) ? 'booting' : 'stopped';
  };
  const deadline = { seconds: BOOT_SECONDS * timeoutScale, everyMs: pauseMs(200, timeoutScale) };
  return (await retryUntil(look, (seen) => seen !== 'booting', deadline)) === 'ready';
}

/** The NAT accepts every connection, so only the server's greeting shows that the guest is there. */
function greets(port: number, seconds: number): Promise<boolean> {
  const socket = closingOnError(connect(port, '127.0.0.1'));
  socket.setTimeout(seconds * 1000, () => socket.destroy());
  return new Promise<boolean>((resolve) => {
    socket.once('data', () => resolve(true)).once('close', () => resolve(false));
  }).finally(() => socket.destroy());
}

/** Once the lab's account and keys are on the disk, the machine can survive a loss of power. */
async function finishFirstBoot(machines: Machines, machine: Machine, progress: Progress): Promise<void> {
  const { plan, keys, timeoutScale } = machines;
  // The SSH library takes a while to load, and every command loads the providers.
  const { Remote } = await import('../../remote/remote.js');
  const { node } = machine;
  const hostKey = keys.hosts[node]?.public ?? '';
  const target = {
    node,
    port: sshPort(machines, machine),
    user: plan.user,
    privateKey: keys.client.private,
    hostKey,
    timeoutScale,
  };
  const remote = await Remote.open(target, BOOT_SECONDS, progress.log);
  await remote.run('sync').finally(() => remote.close());
  await writeAtomic(machine.file(BOOT_MARK), '');
}

function sshPort({ forwards }: Machines, { node }: Machine): number {
  return forwards.find((forward) => forward.node === node && forward.guest === 22)?.host ?? 0;
}
