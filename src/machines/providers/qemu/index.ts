import path from 'node:path';
import type { PlannedNode } from '../../../config/plan/plan.js';
import { namesIn } from '../../../util/files.js';
import type { Progress } from '../../../util/progress.js';
import { removeTree } from '../../../util/remove.js';
import { allFinished } from '../../../util/wait.js';
import { EMULATED_TIMEOUT_SCALE } from '../../host/virtualization.js';
import type { LabLocation, MachineState, Machines, Provider, SnapshotAction } from '../provider.js';
import { bootAll } from '../vm/boot.js';
import { type HostSystem, thisHost } from '../vm/host.js';
import { imageChecker } from '../vm/image.js';
import { addBundleDisk } from '../vm/shared-files.js';
import { discardIfNew, hasBootMark, isNew, qemuBooter } from './boot.js';
import { changeSnapshot, ensureBaseImage, hasDisk } from './disks.js';
import { qemuDoctor } from './doctor.js';
import { isEmulated } from './installation.js';
import { Machine } from './machine.js';
import { awaitSwitchExit, chooseSharedNat, connectMachines } from './network.js';

const HALT_SECONDS = 60;

/** VMs that QEMU runs as the user, with no daemon. */
export function qemuProvider(host: HostSystem): Provider {
  async function startNodes(lab: Machines, nodes: PlannedNode[], progress: Progress): Promise<void> {
    const timeoutScale = Math.max(lab.timeoutScale, (await isEmulated(host)) ? EMULATED_TIMEOUT_SCALE : 0);
    const machines = { ...lab, timeoutScale };
    const waiting: PlannedNode[] = [];
    for (const node of nodes) {
      const machine = new Machine(lab, node.name);
      const isRunning = await machine.isRunning();
      await (isRunning ? machine.resume() : discardIfNew(machine));
      if (!isRunning || !hasBootMark(machine)) waiting.push(node);
    }
    if (waiting.some(({ name }) => !hasDisk(new Machine(lab, name)))) await ensureBaseImage(host, machines, progress);
    if (!(await machinesIn(lab)).some(hasDisk)) await addBundleDisk(host, machines, progress);
    await bootAll({ machines, booter: qemuBooter(host, machines, progress), progress }, waiting, host.spareMemoryMiB());
    // The switch may have been killed while the machines kept running.
    await connectMachines(lab);
  }

  const snapshot =
    (action: SnapshotAction) =>
    async (lab: Machines, id: string): Promise<void> => {
      // A deleted machine has no snapshots, and `up` creates it again.
      const made = (await machinesIn(lab)).filter(hasDisk);
      await allFinished(made.map((machine) => changeSnapshot(host, machine, action, id)));
    };

  return {
    name: 'qemu',
    doctor: (plan) => qemuDoctor(host, plan),
    checkImage: imageChecker(host),
    chooseNat: async (_lab, plan) => chooseSharedNat(plan),
    start: (lab, progress) => startNodes(lab, lab.plan.nodes, progress),
    startNode: (lab, node, progress) =>
      startNodes(
        lab,
        lab.plan.nodes.filter(({ name }) => name === node),
        progress,
      ),
    async status(lab) {
      const states = lab.plan.nodes.map(async ({ name }) => [name, await stateOf(new Machine(lab, name))]);
      return Object.fromEntries(await Promise.all(states));
    },
    async halt(lab, progress) {
      await allFinished((await machinesIn(lab)).map(({ node }) => haltNode(lab, node, progress)));
    },
    haltNode,
    async pause(lab) {
      await allFinished((await machinesIn(lab)).map((machine) => machine.pause()));
    },
    async resume(lab) {
      await allFinished((await pausedIn(lab)).map((machine) => machine.resume()));
    },
    paused: async (lab) => (await pausedIn(lab)).map(({ node }) => node),
    powerOff,
    async destroy(lab, progress) {
      // The disks are in the lab's folder. With a damaged state, the lab may belong to another provider.
      const running = await Promise.all((await machinesIn(lab)).map((machine) => machine.isRunning()));
      if (running.includes(true)) await progress.step('Stop the machines', () => powerOff(lab));
    },
    async remove(lab, nodes) {
      for (const machine of nodes.map((node) => new Machine(lab, node))) {
        await machine.powerOff();
        await removeTree(machine.folder);
      }
    },
    async savesWhilePaused(lab) {
      const able = (await machinesIn(lab)).map(async (one) => !(await one.isRunning()) || one.canSaveMemory());
      return (await Promise.all(able)).every(Boolean);
    },
    deletesSnapshotsLive: true,
    snapshots: { save: snapshot('save'), restore: snapshot('restore'), delete: snapshot('delete') },
  };
}

export const qemu = qemuProvider(thisHost);

async function machinesIn(lab: LabLocation): Promise<Machine[]> {
  return (await namesIn(path.join(lab.dir, 'nodes'))).map((node) => new Machine(lab, node));
}

async function pausedIn(lab: LabLocation): Promise<Machine[]> {
  const machines = await machinesIn(lab);
  const states = await Promise.all(machines.map((machine) => machine.runState()));
  return machines.filter((_machine, index) => states[index] === 'paused');
}

async function stateOf(machine: Machine): Promise<MachineState> {
  if (await machine.isRunning()) return 'running';
  return hasDisk(machine) ? 'stopped' : 'missing';
}

async function haltNode(lab: Machines, node: string, progress: Progress): Promise<void> {
  const machine = new Machine(lab, node);
  if (!(await machine.isRunning())) return;
  // A machine in its first boot has nothing to save.
  const halt = async (): Promise<void> =>
    (await isNew(machine)) ? machine.powerOff() : machine.halt(HALT_SECONDS * lab.timeoutScale);
  await progress.step(`Halt ${node}`, halt);
}

async function powerOff(lab: LabLocation): Promise<void> {
  await allFinished((await machinesIn(lab)).map((machine) => machine.powerOff()));
  await awaitSwitchExit(lab);
}
