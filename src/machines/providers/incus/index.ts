import { type ProviderName, traitsOf } from '../../../config/providers.js';
import { hostLacks } from '../../../util/errors.js';
import type { Progress } from '../../../util/progress.js';
import { allFinished } from '../../../util/wait.js';
import { closePorts } from '../../host/relays.js';
import type { LabLocation, MachineState, Machines, Provider, SnapshotAction } from '../provider.js';
import { thisHost } from '../vm/host.js';
import { imageChecker } from '../vm/image.js';
import { ignoring } from '../vm/tool-error.js';
import { defaultRemote } from './client.js';
import { GATEWAY, nodeDefinition, projectSettings } from './definitions.js';
import { incusDoctor } from './doctor.js';
import { forwardPorts, startGateway } from './gateway.js';
import { containerImage, vmImage } from './images.js';
import { type Instance, Project } from './project.js';
import { readServer, roomOf } from './server.js';

const HALT_SECONDS = 60;

/** Nodes as instances on an Incus server or cluster. The provider's traits say whether they are VMs or containers. */
export function incusProvider(name: ProviderName): Provider {
  return {
    name,
    doctor: (plan) => incusDoctor(name, plan),
    room: async () => roomOf(await readServer(await defaultRemote())),
    checkImage: traitsOf({ provider: name }).sharesKernel ? undefined : imageChecker(thisHost),
    start: (lab, progress) => start(lab, () => true, progress),
    startNode: (lab, node, progress) => start(lab, (other) => other === node, progress),
    async status(lab) {
      const { instances } = await open(lab);
      return Object.fromEntries(lab.plan.nodes.map((node) => [node.name, stateOf(instances, node.name)]));
    },
    async isLost(lab) {
      const [project] = await Project.allOf(lab);
      const instances = (await project?.instances()) ?? [];
      return project !== undefined && (instances.length === 0 || (await project.lostMember(instances)) !== undefined);
    },
    async abandon(lab) {
      await closePorts(lab);
      await Project.addTo(lab);
    },
    halt: (lab, progress) => progress.step('Halt the nodes', () => stop(lab, HALT_SECONDS * lab.timeoutScale)),
    haltNode: (lab, node, progress) =>
      progress.step(`Halt ${node}`, async () => (await open(lab)).project?.stop(node, HALT_SECONDS * lab.timeoutScale)),
    pause: (lab) => control('pause', lab, 'Running'),
    resume: (lab) => control('resume', lab, 'Frozen'),
    paused: async (lab) => nodesWith((await open(lab)).instances, 'Frozen'),
    powerOff: (lab) => stop(lab, 0),
    destroy,
    async remove(lab, nodes) {
      const { project, instances } = await open(lab);
      for (const { name } of instances) if (nodes.includes(name)) await project?.run(['delete'], name, '--force');
    },
    deletesSnapshotsLive: true,
    snapshots: { save: snapshot('save'), restore: snapshot('restore'), delete: snapshot('delete') },
  };
}

async function open(lab: LabLocation): Promise<{ project?: Project; instances: Instance[] }> {
  const [project] = await Project.allOf(lab);
  return { project, instances: project ? await reachableInstances(project) : [] };
}

async function reachableInstances(project: Project): Promise<Instance[]> {
  const instances = await project.instances();
  const lost = await project.lostMember(instances);
  if (!lost) return instances;
  throw hostLacks(
    `The lab is on the Incus member ${lost}, which is offline.`,
    `If it is lost for good, run \`incus cluster remove --force ${project.remote}:${lost}\`.`,
    `Start ${lost} again. For the seat of a class, \`lab class up\` can create it again on another member.`,
  );
}

function stateOf(instances: Instance[], instance: string): MachineState {
  const status = instances.find(({ name }) => name === instance)?.status;
  if (status === undefined) return 'missing';
  return status === 'Stopped' ? 'stopped' : 'running';
}

function nodesWith(instances: Instance[], status: string): string[] {
  return instances.filter((one) => one.name !== GATEWAY && one.status === status).map(({ name }) => name);
}

async function control(verb: 'pause' | 'resume', lab: LabLocation, status: string): Promise<void> {
  const { project, instances } = await open(lab);
  if (project) await allFinished(nodesWith(instances, status).map((node) => project.run([verb], node)));
}

async function start(lab: Machines, isWanted: (node: string) => boolean, progress: Progress): Promise<void> {
  const { plan } = lab;
  const { project = await Project.addTo(lab), instances } = await open(lab);
  const running = plan.nodes.filter(({ name }) => stateOf(instances, name) === 'running');
  // Nodes lose their NICs with the gateway, and get new ones only when they start.
  const hasNetwork = running.length > 0 && stateOf(instances, GATEWAY) === 'running';
  const starting = plan.nodes.filter((node) => (running.includes(node) ? !hasNetwork : isWanted(node.name)));
  if (starting.length === 0) return forwardPorts(lab, project);

  const server = await readServer(project.remote);
  await project.configure(projectSettings(plan));
  if (!hasNetwork) {
    await allFinished(running.map(({ name }) => project.stop(name, HALT_SECONDS * lab.timeoutScale)));
    await startGateway(lab, project, server, instances, progress);
  }
  const missing = starting.filter(({ name }) => stateOf(instances, name) === 'missing');
  if (missing.length > 0) {
    const image = await (traitsOf(plan).sharesKernel ? containerImage : vmImage)(lab, server, progress);
    const member = (await project.instances())[0]?.location;
    await progress.step(`Create the nodes on ${server.environment.server_clustered ? member : project.remote}`, () =>
      allFinished(
        missing.map((node) => project.create(image, nodeDefinition(lab, node, project.name, server), member)),
      ),
    );
  }
  await progress.step('Start the nodes', () => allFinished(starting.map(({ name }) => project.run(['start'], name))));
  await forwardPorts(lab, project);
}

async function stop(lab: Machines, seconds: number): Promise<void> {
  await closePorts(lab);
  const { project, instances } = await open(lab);
  if (!project) return;
  const running = instances.map(({ name }) => name).filter((name) => stateOf(instances, name) === 'running');
  await allFinished(running.filter((name) => name !== GATEWAY).map((name) => project.stop(name, seconds)));
  if (running.includes(GATEWAY)) await project.stop(GATEWAY);
}

async function destroy(lab: LabLocation, progress: Progress): Promise<void> {
  for (const project of await Project.allOf(lab)) {
    await closePorts(lab);
    await progress.step(`Remove the project ${project.name}`, async () => {
      const names = (await reachableInstances(project)).map(({ name }) => name);
      const remove = (name: string): Promise<unknown> => project.run(['delete'], name, '--force');
      await allFinished(names.filter((name) => name !== GATEWAY).map(remove));
      if (names.includes(GATEWAY)) await remove(GATEWAY);
      await project.delete();
    });
  }
}

function snapshot(action: SnapshotAction): Provider['snapshots'][SnapshotAction] {
  return async (lab, id) => {
    const { project, instances } = await open(lab);
    const change = async ({ name }: Instance): Promise<unknown> =>
      project?.run(['snapshot', action === 'save' ? 'create' : action], name, id);
    const changes = instances.filter(({ name }) => name !== GATEWAY).map(change);
    // A machine that was replaced has lost its snapshots, and an interrupted command may have deleted some.
    await allFinished(action === 'delete' ? changes.map((one) => one.catch(ignoring(/not found/i))) : changes);
  };
}
