import { stepFailed } from '../../../util/errors.js';
import { sha256 } from '../../../util/files.js';
import type { Progress } from '../../../util/progress.js';
import { lastLines, printable } from '../../../util/text.js';
import { openPorts } from '../../host/relays.js';
import { pollScript } from '../../remote/poll.js';
import { gatewayAddress } from '../container/nat.js';
import type { Machines } from '../provider.js';
import { GATEWAY, gatewayDefinition } from './definitions.js';
import { containerImage } from './images.js';
import type { Instance, Project } from './project.js';
import type { Server } from './server.js';

const DIGEST_KEY = 'user.lab.digest';
const READY_SECONDS = 30;
// The tunnel's timeouts are made for loopback.
const TUNNEL_TIMEOUT_SCALE = 4;

/**
 * Starts the gateway of a lab in which no node runs. It keeps no data, so it is replaced if the lab has changed. In a
 * new lab it is the first instance, and the member that Incus chooses for it gets the whole lab.
 */
export async function startGateway(
  machines: Machines,
  project: Project,
  server: Server,
  instances: Instance[],
  progress: Progress,
): Promise<void> {
  const definition = gatewayDefinition(machines, project.name, server);
  definition.config[DIGEST_KEY] = sha256(JSON.stringify(definition));
  const present = instances.find(({ name }) => name === GATEWAY);
  const isCurrent = present?.config[DIGEST_KEY] === definition.config[DIGEST_KEY];
  const image = isCurrent ? undefined : await containerImage(machines, server, progress);
  await progress.step('Start the gateway', async () => {
    if (image && present) await project.run(['delete'], GATEWAY, '--force');
    if (image) await project.create(image, definition, instances[0]?.location);
    if (image || present?.status === 'Stopped') await project.run(['start'], GATEWAY);
    const isReady = pollScript('[ -e /run/lab/ready ]', READY_SECONDS * machines.timeoutScale, 50);
    await project.run(['exec'], GATEWAY, '--', 'bash', '-c', isReady).catch(async () => {
      await project.stop(GATEWAY);
      const log = await project.run(['console'], GATEWAY, '--show-log');
      throw stepFailed("The gateway of the lab's network did not start.", ...lastLines(printable(log), 8));
    });
  });
}

/** All ports share one SSH connection to the gateway. It runs inside `incus exec`, so no server opens a port for it. */
export function forwardPorts(machines: Machines, project: Project): Promise<void> {
  const { plan, keys, forwards } = machines;
  const gateway = {
    node: GATEWAY,
    command: ['incus', ...project.args(['exec'], GATEWAY, '--force-noninteractive', '--', 'sh', '/run/lab/sshd')],
    port: 22,
    user: 'root',
    privateKey: keys.client.private,
    // It needs no key of its own, because Incus has already proved which instance answers.
    hostKey: keys.hosts[plan.nodes[0].name]?.public ?? '',
    timeoutScale: TUNNEL_TIMEOUT_SCALE,
  };
  const tunnels = forwards.map(({ node, guest, host }) => ({
    host,
    to: guest,
    through: [{ ...gateway, address: gatewayAddress(plan, node) }],
  }));
  return openPorts(machines, [], tunnels);
}
