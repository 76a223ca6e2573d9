import { existsSync } from 'node:fs';
import path from 'node:path';
import { machineName, natNetworkCommand } from '../../render/vagrantfile.js';
import { writeWhole } from '../../support/files.js';
import { retryUntil } from '../../support/wait.js';
import type { MachineState, Place, Provider } from '../provider.js';
import { type Host, thisHost } from '../vagrant/host.js';
import { vagrantProvider } from '../vagrant/index.js';
import { ToolError } from '../vagrant/known-errors.js';
import { virtualboxDoctor } from './doctor.js';
import { VIRTUALBOX_ERRORS } from './known-errors.js';
import { machineNames, machineState, vboxManage } from './vboxmanage.js';
import { wrapForVirtualBox } from './wrap.js';

const NAT_NETWORK_MARK = '.has-nat-network';
const SWITCHED_OFF = ['poweroff', 'aborted', 'saved', 'aborted-saved'];

export const virtualbox: Provider = virtualboxOn(thisHost);

export function virtualboxOn(host: Host): Provider {
  return vagrantProvider(host, {
    name: 'virtualbox',
    knownErrors: VIRTUALBOX_ERRORS,
    doctor: (vagrantVersion) => virtualboxDoctor(host, vagrantVersion),
    wrap: (image, folder) => wrapForVirtualBox(host, image, folder),
    // The box in the cache, Vagrant's copy of it, and the unpacked disk that machines are cloned from.
    storedPerByte: 5,
    states: (id) => states(host, id),
    serialLog: async ({ dir }, node) => (await host.read(path.join(dir, 'nodes', node, 'serial.log'))) ?? '',
    powerOff: (id, node) => powerOff(host, machineName(id, node)),
    snapshot: (action, machine, id) => onceUnlocked(host, 'snapshot', machine, action === 'save' ? 'take' : action, id),
    async makeNetwork({ id, dir, plan, forwards }) {
      if (plan.network.mode !== 'shared-nat') return;
      // Made anew, since the ports may be other ones by now.
      await removeNatNetwork(host, { id, dir });
      await writeWhole(path.join(dir, NAT_NETWORK_MARK), '');
      await vboxManage(host, ...natNetworkCommand(plan, forwards));
    },
    async sweep({ id, dir }) {
      for (const node of await nodesOf(host, id)) await remove(host, machineName(id, node));
      await removeNatNetwork(host, { id, dir });
      // What stays is only a warning sign in VirtualBox's list of media, which must not keep a lab from going.
      await forgetSeeds(host, dir).catch(() => {});
    },
  });
}

/** VirtualBox goes on listing a CD after the last machine that held it is gone. */
async function forgetSeeds(host: Host, dir: string): Promise<void> {
  const { join, sep } = host.platform === 'win32' ? path.win32 : path.posix;
  const listed = (await vboxManage(host, 'list', 'dvds')).matchAll(/^Location: +(.+)$/gm);
  for (const [, file = ''] of listed) {
    if (file.startsWith(join(dir, 'nodes', sep))) await vboxManage(host, 'closemedium', 'dvd', file);
  }
}

async function removeNatNetwork(host: Host, { id, dir }: Place): Promise<void> {
  if (!existsSync(path.join(dir, NAT_NETWORK_MARK))) return;
  // It is not there where making it failed, or someone has removed it.
  await vboxManage(host, 'natnetwork', 'remove', '--netname', id).catch(() => {});
}

async function nodesOf(host: Host, id: string): Promise<string[]> {
  const prefix = machineName(id, '');
  return (await machineNames(host)).filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** A machine that was paused or saved when the laptop slept counts as stopped, so that `up` wakes it. */
async function states(host: Host, id: string): Promise<Record<string, MachineState>> {
  const stateOf = async (node: string): Promise<[string, MachineState]> => [
    node,
    (await machineState(host, machineName(id, node))) === 'running' ? 'running' : 'stopped',
  ];
  return Object.fromEntries(await Promise.all((await nodesOf(host, id)).map(stateOf)));
}

async function powerOff(host: Host, machine: string): Promise<void> {
  const isOff = (state: string): boolean => SWITCHED_OFF.includes(state);
  if (isOff(await machineState(host, machine))) return;
  await vboxManage(host, 'controlvm', machine, 'poweroff');
  await retryUntil(() => machineState(host, machine), isOff, { seconds: 30, everyMs: 500 });
}

async function remove(host: Host, machine: string): Promise<void> {
  await powerOff(host, machine);
  await onceUnlocked(host, 'unregistervm', machine, '--delete');
}

/** A machine stays locked for a moment after it is off. */
async function onceUnlocked(host: Host, ...args: string[]): Promise<void> {
  const isLocked = (outcome: unknown): boolean => outcome instanceof ToolError && /locked/.test(outcome.advice.join());
  const outcome = await retryUntil(
    () => vboxManage(host, ...args).catch((error: unknown) => error),
    (result) => !isLocked(result),
    { seconds: 30, everyMs: 500 },
  );
  if (outcome instanceof Error) throw outcome;
}
