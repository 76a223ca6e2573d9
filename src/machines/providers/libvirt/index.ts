import path from 'node:path';
import {
  decoyNetworkName,
  machineName,
  managementNetworkName,
  volumeName,
} from '../../../config/render/vagrantfile.js';
import { closePorts, openPorts } from '../../host/relays.js';
import type { MachineState, Provider } from '../provider.js';
import { vagrantProvider } from '../vagrant/index.js';
import { type HostSystem, thisHost } from '../vm/host.js';
import { ignoring } from '../vm/tool-error.js';
import { awaitAddress, relaysOf } from './addresses.js';
import { canUseKvm, libvirtDoctor } from './doctor.js';
import { LIBVIRT_ERRORS } from './known-errors.js';
import { reserveManagementNetwork, startManagementNetwork } from './management.js';
import { deleteVolumes, ensurePool, readVolume, uploadVolume } from './pool.js';
import { changeSnapshot, restoreDisk, restoreMemory } from './snapshots.js';
import { virsh, virshNames } from './virsh.js';
import { wrapForLibvirt } from './wrap.js';

export const libvirt: Provider = libvirtOn(thisHost);

export function libvirtOn(host: HostSystem): Provider {
  return vagrantProvider(host, {
    name: 'libvirt',
    knownErrors: LIBVIRT_ERRORS,
    doctor: (vagrantVersion, plan) => libvirtDoctor(host, vagrantVersion, plan),
    wrap: wrapForLibvirt,
    // The box in the cache, Vagrant's copy of it, and the pool's.
    storedPerByte: 3,
    states: (id) => states(host, id),
    serialLog: ({ id, dir }, node) => readVolume(host, volumeName(id, node, 'serial.log'), dir),
    paused: (id) => nodesWith(host, id, '--state-paused'),
    control: (action, machine) => virsh(host, action === 'pause' ? 'suspend' : action, machine),
    powerOff: (id, node) => powerOff(host, machineName(id, node)),
    snapshot: (action, machine, id) => changeSnapshot(host, action, machine, id),
    restoreMemory: (machine, id) => restoreMemory(host, machine, id),
    restoreDisk: (machine, id, lab) => restoreDisk(host, machine, id, lab),
    chooseNat: (lab, plan) => reserveManagementNetwork(host, lab, plan),
    prepareNetwork: (machines) => startManagementNetwork(host, machines),
    removeMachine: (id, node) => removeMachine(host, machineName(id, node)),
    removeLeftovers: ({ id }) => removeLeftovers(host, id),
    prepare: async () => ({
      libvirt: { driver: (await canUseKvm(host)) ? 'kvm' : 'qemu', poolFolder: await ensurePool(host) },
    }),
    shareWithVm: (id, node, file) => uploadVolume(host, volumeName(id, node, path.basename(file)), file),
    // vagrant-libvirt treats a machine without an address as stopped, and fails to start it.
    awaitResumable: (machines, node) => awaitAddress(host, machines, node),
    ports: {
      open: async (machines, running) => openPorts(machines, await relaysOf(host, machines, running)),
      close: closePorts,
    },
  });
}

async function nodesWith(host: HostSystem, id: string, filter: string): Promise<string[]> {
  const prefix = machineName(id, '');
  const machines = await virshNames(host, 'list', '--name', filter);
  return machines.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

async function states(host: HostSystem, id: string): Promise<Record<string, MachineState>> {
  const running = await nodesWith(host, id, '--state-running');
  const all = await nodesWith(host, id, '--all');
  return Object.fromEntries(all.map((node) => [node, running.includes(node) ? 'running' : 'stopped']));
}

async function powerOff(host: HostSystem, machine: string): Promise<void> {
  if (!(await virshNames(host, 'list', '--name')).includes(machine)) return;
  // The guest may have just powered itself off.
  await virsh(host, 'destroy', machine).catch(ignoring(/domain is not running/));
}

async function removeMachine(host: HostSystem, machine: string): Promise<void> {
  await powerOff(host, machine);
  await virsh(host, 'undefine', machine, '--snapshots-metadata', '--managed-save');
  await deleteVolumes(host, (name) => name === `${machine}.img` || name.startsWith(`${machine}_`));
}

async function removeLeftovers(host: HostSystem, id: string): Promise<void> {
  for (const node of Object.keys(await states(host, id))) await removeMachine(host, machineName(id, node));
  await deleteVolumes(host, (name) => name.startsWith(machineName(id, '')));
  // libvirt stops a network and undefines it in separate commands.
  const isOwn = (network: string): boolean => [id, decoyNetworkName(id), managementNetworkName(id)].includes(network);
  for (const name of (await virshNames(host, 'net-list')).filter(isOwn)) await virsh(host, 'net-destroy', name);
  for (const name of (await virshNames(host, 'net-list', '--all')).filter(isOwn))
    await virsh(host, 'net-undefine', name);
}
