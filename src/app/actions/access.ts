import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Client } from 'ssh2';
import { withConnections } from '../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import { kubectlFor } from '../../cluster/lab/kubectl.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { isPortFree, SSH_PORT } from '../../cluster/lab/ports.js';
import { refusePaused, requireOn } from '../../cluster/lab/power.js';
import { writeSshConfig } from '../../cluster/lab/ssh-config.js';
import { connect } from '../../machines/remote/connect.js';
import { hostLacks } from '../../util/errors.js';
import { unlessMissing } from '../../util/files.js';
import type { Context } from './context.js';
import { type LabChoice, openLab } from './with-lab.js';

const [FIRST_TRY_SECONDS, CONNECT_SECONDS] = [1, 10];

/** An SSH connection to a node, as the lab's user. */
export async function reachNode(request: LabChoice & { node: string }, context: Context): Promise<Client> {
  const lab = await openLab(request, context);
  const target = lab.sshTarget(request.node);
  await refusePaused(lab);
  // A relay also listens for a node that is off. Asking the provider is slow, so SSH is tried first.
  const ssh = await connect(target, lab.scaled(FIRST_TRY_SECONDS)).catch(async () => {
    await requireOn(lab, target.node);
    return connect(target, lab.scaled(CONNECT_SECONDS));
  });
  return ssh.connection as Client;
}

/** How to run kubectl for a cluster that is running. */
export async function reachCluster(choice: LabChoice, context: Context): Promise<ReturnType<typeof kubectlFor>> {
  const lab = await openLab(choice, context);
  await refusePaused(lab);
  await requireKubeconfig(lab);
  await requireListening(lab, Number(new URL(lab.apiUrl).port));
  return kubectlFor(lab);
}

export async function sshConfigOf(choice: LabChoice, context: Context): ReturnType<typeof writeSshConfig> {
  return writeSshConfig(await openLab(choice, context));
}

export async function findKubeconfig(choice: LabChoice, context: Context): Promise<string> {
  const lab = await openLab(choice, context);
  await requireKubeconfig(lab);
  return lab.kubeconfig;
}

/** The user may have run kubeadm by hand since `up`, or the control plane that it names may be down. */
async function requireKubeconfig(lab: Lab): Promise<void> {
  if ((await unlessMissing(readFile(lab.kubeconfig, 'utf8')))?.includes(lab.apiUrl)) return;
  const name = lab.apiNode;
  // A halted lab still has a kubeconfig to show.
  if (existsSync(lab.kubeconfig) && (await isPortFree(lab.hostPort(name, SSH_PORT)))) return;
  await requireListening(lab, lab.hostPort(name, SSH_PORT));
  await withConnections(
    lab,
    () => {},
    async (connections) => refreshKubeconfig(lab, await connections.to(name)),
  );
  if (!existsSync(lab.kubeconfig)) throw hostLacks(`${lab.name} has no cluster yet: kubeadm has not run on ${name}.`);
}

/** Quicker than always asking the provider, and clearer than a refused connection. */
async function requireListening(lab: Lab, port: number): Promise<void> {
  if (await isPortFree(port)) await requireOn(lab, lab.apiNode);
}
