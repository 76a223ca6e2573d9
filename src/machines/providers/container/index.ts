import { existsSync } from 'node:fs';
import { ensureRootImage } from '../../../artifacts/bundle/root-image.js';
import { renderSeed } from '../../../config/render/cloud-init.js';
import type { Progress } from '../../../util/progress.js';
import { hostRoutes } from '../../host/networks.js';
import type { LabLocation, MachineState, Machines, Provider } from '../provider.js';
import { cacheEntriesOf, imageStoreOf } from './cache.js';
import { callPrivileged } from './call.js';
import { containerDoctor } from './doctor.js';
import { isFrozen } from './freezer.js';
import { findSupervisor, hasDisk, machinesDir, readStatus } from './layout.js';

/** Nodes as system containers on the host's kernel, wired like VirtualBox VMs. */
export const container: Provider = {
  name: 'container',
  doctor: containerDoctor,
  start: (machines, progress) =>
    start(
      machines,
      machines.plan.nodes.map(({ name }) => name),
      'Start the containers',
      progress,
    ),
  startNode: (machines, node, progress) => start(machines, [node], `Start ${node}`, progress),
  haltNode: (machines, node, progress) =>
    progress.step(`Halt ${node}`, () => callPrivileged('haltNode', { ...locationOf(machines), node })),
  keepImages: (machines, node) =>
    callPrivileged('keepImages', {
      ...locationOf(machines),
      node,
      imageStore: imageStoreOf(machines.plan, machines.bundle?.dir),
    }),
  cacheEntries: cacheEntriesOf,
  status,
  halt: (machines, progress) => progress.step('Halt the nodes', () => callPrivileged('halt', locationOf(machines))),
  pause: (machines) => callPrivileged('freeze', locationOf(machines)),
  async resume(machines) {
    if (await isFrozen(machines)) await callPrivileged('thaw', locationOf(machines));
  },
  paused: async (machines) => ((await isFrozen(machines)) ? runningNodes(machines) : []),
  powerOff: (machines) => callPrivileged('kill', locationOf(machines)),
  async destroy(lab, progress) {
    if (!existsSync(machinesDir(lab)) && !(await findSupervisor(lab))) return;
    await progress.step('Remove the nodes', () => callPrivileged('destroy', locationOf(lab)));
  },
  remove: (machines, nodes) => callPrivileged('remove', { ...locationOf(machines), nodes }),
  savesWhilePaused: async () => true,
  deletesSnapshotsLive: true,
  snapshots: {
    save: (machines, snapshot) => callPrivileged('saveSnapshot', { ...locationOf(machines), snapshot }),
    restore: (machines, snapshot) => callPrivileged('restoreSnapshot', { ...locationOf(machines), snapshot }),
    delete: (machines, snapshot) => callPrivileged('deleteSnapshot', { ...locationOf(machines), snapshot }),
  },
};

async function start(machines: Machines, wanted: string[], title: string, progress: Progress): Promise<void> {
  const states = await status(machines);
  if (wanted.every((node) => states[node] === 'running')) return;
  const { plan, keys, forwards } = machines;
  const bundleDir = machines.bundle?.dir;
  const root = await ensureRootImage(plan.source, machines.offline, progress);
  const nodes = plan.nodes.map((node) => ({
    name: node.name,
    address: node.address,
    nics: node.nics,
    seed: renderSeed(plan, node, { authorizedKey: keys.client.public, hostKey: keys.hosts[node.name] }),
  }));
  const { nat, nodes: nodeRange, pods, services } = plan.network;
  const isOffline = machines.offline || plan.source === 'packages';
  const online = isOffline ? undefined : { hostRanges: (await hostRoutes()).map(({ range }) => range) };
  const imageStore = bundleDir && imageStoreOf(plan, bundleDir);
  const request = { nodes, nat, labRanges: [nodeRange, pods, services], online, forwards, bundleDir, imageStore, root };
  await progress.step(title, () => callPrivileged('boot', { ...locationOf(machines), ...request, wanted }));
}

async function runningNodes(lab: LabLocation): Promise<string[]> {
  return (await findSupervisor(lab)) ? ((await readStatus(lab))?.running ?? []) : [];
}

async function status(machines: Machines): Promise<Record<string, MachineState>> {
  const running = await runningNodes(machines);
  const stateOf = (node: string): MachineState => {
    if (running.includes(node)) return 'running';
    return hasDisk(machines, node) ? 'stopped' : 'missing';
  };
  return Object.fromEntries(machines.plan.nodes.map(({ name }) => [name, stateOf(name)]));
}

function locationOf({ id, dir }: LabLocation): LabLocation {
  return { id, dir };
}
