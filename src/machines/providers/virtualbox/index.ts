import path from 'node:path';
import { machineName } from '../../../config/render/vagrantfile.js';
import { stepFailed } from '../../../util/errors.js';
import { hostCommand } from '../../../util/host-shell.js';
import { requestedTimeoutScale, retryUntil } from '../../../util/wait.js';
import type { MachineState, Provider } from '../provider.js';
import { vagrantProvider } from '../vagrant/index.js';
import { type HostSystem, thisHost } from '../vm/host.js';
import { ignoring, ToolError } from '../vm/tool-error.js';
import { virtualboxDoctor } from './doctor.js';
import { VIRTUALBOX_ERRORS } from './known-errors.js';
import { chooseSharedNat, prepareNat, removeNatNetwork } from './nat.js';
import { machineState, nodesOf, vboxManage, vboxManagePath } from './vboxmanage.js';
import { wrapForVirtualBox } from './wrap.js';

const POWER_OFF_SECONDS = 30;
const SWITCHED_OFF = ['poweroff', 'aborted', 'saved', 'aborted-saved'];

export const virtualbox: Provider = virtualboxOn(thisHost);

export function virtualboxOn(host: HostSystem): Provider {
  return vagrantProvider(host, {
    name: 'virtualbox',
    knownErrors: VIRTUALBOX_ERRORS,
    doctor: (vagrantVersion, plan) => virtualboxDoctor(host, vagrantVersion, plan),
    wrap: (image, folder) => wrapForVirtualBox(host, image, folder),
    // The box in the cache, Vagrant's copy of it, and the unpacked disk that machines are cloned from.
    storedPerByte: 5,
    states: (id) => states(host, id),
    serialLog: async ({ dir }, node) => (await host.read(path.join(dir, 'nodes', node, 'serial.log'))) ?? '',
    paused: (id) => pausedNodes(host, id),
    control: (action, machine) => vboxManage(host, 'controlvm', machine, action),
    powerOff: (id, node) => powerOff(host, machineName(id, node)),
    snapshot: (action, machine, id) => onceUnlocked(host, 'snapshot', machine, action === 'save' ? 'take' : action, id),
    restoreMemory: (machine, id) => restore(host, machine, id, ['startvm', machine, '--type', 'headless']),
    restoreDisk: (machine, id) => restore(host, machine, id, ['discardstate', machine]),
    chooseNat: (_lab, plan) => chooseSharedNat(host, plan),
    prepareNetwork: (machines, isRunning, progress) => prepareNat(host, machines, isRunning, progress),
    removeMachine: (id, node) => remove(host, machineName(id, node)),
    async removeLeftovers(lab) {
      for (const node of await nodesOf(host, lab.id)) await remove(host, machineName(lab.id, node));
      await removeNatNetwork(host, lab);
      await unregisterCds(host, lab.dir);
    },
  });
}

/** VirtualBox still lists a CD after the last machine that used it is deleted. */
async function unregisterCds(host: HostSystem, dir: string): Promise<void> {
  // Windows corrupts a user's name in this list, so only the end of each path is read.
  const listed = (await vboxManage(host, 'list', 'dvds')).matchAll(
    /^Location: .*?[\\/]([^\\/]+)[\\/](nodes[\\/][^\\/]+[\\/]seed\.iso|bundle\.iso)$/gm,
  );
  for (const [, lab, file = ''] of listed) {
    if (lab !== path.basename(dir)) continue;
    // The entry may be of a lab with this name in another LAB_HOME, or a user's own machine may hold the CD.
    await vboxManage(host, 'closemedium', 'dvd', path.join(dir, ...file.split(/[\\/]/))).catch(
      ignoring(/VERR_(FILE|PATH)_NOT_FOUND|VBOX_E_OBJECT_IN_USE/),
    );
  }
}

/** Each node, with its state as VirtualBox names it. */
async function ownStates(host: HostSystem, id: string): Promise<(readonly [node: string, state: string])[]> {
  const nodes = await nodesOf(host, id);
  return Promise.all(nodes.map(async (node) => [node, await machineState(host, machineName(id, node))] as const));
}

/** A machine that was paused or saved when the laptop slept counts as stopped, so that `up` wakes it. */
async function states(host: HostSystem, id: string): Promise<Record<string, MachineState>> {
  const found = await ownStates(host, id);
  return Object.fromEntries(found.map(([node, state]) => [node, state === 'running' ? 'running' : 'stopped']));
}

async function pausedNodes(host: HostSystem, id: string): Promise<string[]> {
  return (await ownStates(host, id)).filter(([, state]) => state === 'paused').map(([node]) => node);
}

/** A snapshot with memory leaves the machine in the state "saved". */
async function restore(host: HostSystem, machine: string, id: string, ifSaved: string[]): Promise<void> {
  await onceUnlocked(host, 'snapshot', machine, 'restore', id);
  if ((await machineState(host, machine)) === 'saved') await onceUnlocked(host, ...ifSaved);
}

async function powerOff(host: HostSystem, machine: string): Promise<void> {
  const isOff = (state: string): boolean => SWITCHED_OFF.includes(state);
  if (isOff(await machineState(host, machine))) return;
  // The guest may have just powered itself off.
  await vboxManage(host, 'controlvm', machine, 'poweroff').catch(ignoring(/not currently running|being powered down/));
  const seconds = POWER_OFF_SECONDS * (requestedTimeoutScale() ?? 1);
  const state = await retryUntil(() => machineState(host, machine), isOff, { seconds, everyMs: 500 });
  if (isOff(state)) return;
  throw stepFailed(
    `VirtualBox did not power off ${machine} in ${seconds} s. Its state is "${state}".`,
    `To force it off, run: ${hostCommand([vboxManagePath(host), 'startvm', machine, '--type', 'emergencystop'])}`,
  );
}

async function remove(host: HostSystem, machine: string): Promise<void> {
  await powerOff(host, machine);
  await onceUnlocked(host, 'unregistervm', machine, '--delete');
}

/** A machine stays locked for a moment after it is off. */
async function onceUnlocked(host: HostSystem, ...args: string[]): Promise<void> {
  const isLocked = (outcome: unknown): boolean => outcome instanceof ToolError && /locked/.test(outcome.advice.join());
  const outcome = await retryUntil(
    () => vboxManage(host, ...args).catch((error: unknown) => error),
    (result) => !isLocked(result),
    { seconds: 30, everyMs: 500 },
  );
  if (outcome instanceof Error) throw outcome;
}
