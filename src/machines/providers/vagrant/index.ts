import { boxOf } from '../../../config/boxes.js';
import { setupMethodOf } from '../../../config/render/first-boot.js';
import { machineName } from '../../../config/render/vagrantfile.js';
import { messageOf } from '../../../util/errors.js';
import { packageFile } from '../../../util/paths.js';
import type { Progress } from '../../../util/progress.js';
import { allFinished } from '../../../util/wait.js';
import type { LabLocation, MachineState, Machines, Provider } from '../provider.js';
import { bootAll } from '../vm/boot.js';
import type { HostSystem } from '../vm/host.js';
import { addBundleDisk } from '../vm/shared-files.js';
import { hasBooted, vagrantBooter } from './boot.js';
import { checkBoxSource, ensureBox } from './box.js';
import { doctor } from './doctor.js';
import type { Hypervisor } from './hypervisor.js';
import { isProjectFor, markProject, writeProject } from './project.js';
import { vagrantSnapshots } from './snapshots.js';
import { type Vagrant, vagrantIn } from './vagrant.js';

/** On Hyper-V's engine a guest can stall for two minutes, and run at full speed in between. */
const HYPER_V_TIMEOUT_SCALE = 4;

/** A provider whose machines Vagrant makes on the given hypervisor. */
export function vagrantProvider(host: HostSystem, hypervisor: Hypervisor): Provider {
  const vagrantAt = ({ dir }: LabLocation, progress?: Progress): Vagrant =>
    vagrantIn(host, dir, hypervisor, (text) => progress?.log(text));

  async function status({ id, plan }: Machines): Promise<Record<string, MachineState>> {
    const found = await hypervisor.states(id);
    return Object.fromEntries(plan.nodes.map(({ name }) => [name, found[name] ?? 'missing']));
  }

  const minTimeoutScale = async (): Promise<number> => ((await host.isUnderHyperV()) ? HYPER_V_TIMEOUT_SCALE : 0);

  async function start(lab: Machines, progress: Progress, only?: string): Promise<void> {
    const machines = { ...lab, timeoutScale: Math.max(lab.timeoutScale, await minTimeoutScale()) };
    const { plan, offline } = machines;
    const vagrant = vagrantAt(machines, progress);
    const states = await status(machines);
    const wanted = plan.nodes.filter(({ name }) => name === (only ?? name));
    const missing = wanted.filter(({ name }) => states[name] === 'missing');
    // Only a box that lab has made is known to have room for another CD.
    if (missing.length === plan.nodes.length && setupMethodOf(plan) !== 'script')
      await addBundleDisk(host, machines, progress);
    await writeProject(machines, hypervisor, missing, host.arch());
    if (missing.length > 0) {
      const arch = host.arch();
      await ensureBox({ box: boxOf(plan, arch), arch, offline, host, hypervisor, vagrant, progress });
    }
    await hypervisor.prepareNetwork(machines, Object.values(states).includes('running'), progress);
    const waiting = wanted.filter(({ name }) => states[name] !== 'running' || !hasBooted(machines, name));
    for (const node of waiting.filter(({ name }) => states[name] === 'running')) {
      await hypervisor.awaitResumable?.(machines, node);
    }
    const booter = vagrantBooter(machines, hypervisor, vagrant);
    await bootAll({ machines, booter, progress }, waiting, host.spareMemoryMiB());
    const running = plan.nodes.filter((node) => wanted.includes(node) || states[node.name] === 'running');
    await hypervisor.ports?.open(machines, running);
  }

  async function halt(machines: Machines, progress: Progress): Promise<void> {
    await hypervisor.ports?.close(machines);
    const made = Object.keys(await hypervisor.states(machines.id));
    await allFinished(made.map((node) => haltOne(machines, node, progress)));
  }

  function haltOne(machines: Machines, node: string, progress: Progress): Promise<void> {
    return progress.step(`Halt ${node}`, async () => {
      await vagrantAt(machines, progress)(['halt', node]);
      // vagrant-libvirt skips a machine that has no address.
      await hypervisor.powerOff(machines.id, node);
    });
  }

  async function destroy(lab: LabLocation, progress: Progress): Promise<void> {
    if (!isProjectFor(hypervisor, lab)) return;
    await progress.step('Remove the machines', async () => {
      await hypervisor.ports?.close(lab);
      // Vagrant fails if the folder is damaged. `removeLeftovers` then finds the machines by name.
      await vagrantAt(lab, progress)(['destroy', '--force']).catch((error) => progress.log(messageOf(error)));
      await hypervisor.removeLeftovers(lab);
    });
  }

  async function control(action: 'pause' | 'resume', { id }: Machines, nodes: string[]): Promise<void> {
    await allFinished(nodes.map((node) => hypervisor.control(action, machineName(id, node))));
  }

  return {
    name: hypervisor.name,
    doctor: (plan) => doctor(host, hypervisor, plan),
    checkImage(plan, offline, progress) {
      // The lab has no folder yet, and Vagrant lists its boxes in any.
      const [arch, vagrant] = [host.arch(), vagrantIn(host, packageFile(), hypervisor)];
      return checkBoxSource({ box: boxOf(plan, arch), arch, offline, host, hypervisor, vagrant, progress });
    },
    async chooseNat(lab, plan) {
      await markProject(hypervisor, lab);
      return hypervisor.chooseNat(lab, plan);
    },
    minTimeoutScale,
    start,
    status,
    halt,
    startNode: (machines, node, progress) => start(machines, progress, node),
    async haltNode(machines, node, progress) {
      await haltOne(machines, node, progress);
      if (!Object.values(await status(machines)).includes('running')) await hypervisor.ports?.close(machines);
    },
    async pause(machines) {
      const states = await status(machines);
      const running = Object.keys(states).filter((node) => states[node] === 'running');
      await control('pause', machines, running);
    },
    resume: async (machines) => control('resume', machines, await hypervisor.paused(machines.id)),
    paused: ({ id }) => hypervisor.paused(id),
    async powerOff(machines) {
      await hypervisor.ports?.close(machines);
      const made = Object.keys(await hypervisor.states(machines.id));
      await allFinished(made.map((node) => hypervisor.powerOff(machines.id, node)));
    },
    destroy,
    async remove(machines, nodes) {
      await vagrantAt(machines)(['destroy', '--force', ...nodes]);
      // Vagrant reports success for a machine that it has no record of.
      const left = await hypervisor.states(machines.id);
      for (const node of nodes.filter((name) => name in left)) await hypervisor.removeMachine(machines.id, node);
    },
    savesWhilePaused: async () => true,
    snapshots: vagrantSnapshots(hypervisor),
  };
}
