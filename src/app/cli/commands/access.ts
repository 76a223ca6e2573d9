import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { withConnections } from '../../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../../cluster/lab/kubeconfig.js';
import { kubectlFor } from '../../../cluster/lab/kubectl.js';
import type { Lab } from '../../../cluster/lab/lab.js';
import { isPortFree, SSH_PORT } from '../../../cluster/lab/ports.js';
import { runAttached } from '../../../machines/remote/interactive.js';
import { ExitCode, hostLacks } from '../../../util/errors.js';
import { unlessMissing } from '../../../util/files.js';
import { tryProgram } from '../../../util/programs.js';
import { shellCommand } from '../../../util/text.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';
import { openLab } from '../with-lab.js';

const CONNECT_SECONDS = 10;

export async function ssh(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  const target = lab.sshTarget(args.node ?? '');
  await requireListening(lab, target.port, target.node);
  // One word is a line for the node's shell. Several are a command's arguments, and reach it as they are.
  const words = args['--'] ?? [];
  const command = words.length > 1 ? shellCommand(words) : words[0];
  return { exitCode: await runAttached(target, command, CONNECT_SECONDS * lab.timeoutScale) };
}

export async function kubectl(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  await requireKubeconfig(lab);
  await requireListening(lab, Number(new URL(lab.apiUrl).port), lab.name);
  const { program, env } = kubectlFor(lab);
  const { exitCode } = await tryProgram([program, ...(args['--'] ?? [])], { env, stdio: 'inherit' });
  return { exitCode: exitCode ?? ExitCode.failed };
}

export async function kubeconfig(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  await requireKubeconfig(lab);
  const content = args.print ? (await readFile(lab.kubeconfig, 'utf8')).trimEnd() : undefined;
  return { json: { path: lab.kubeconfig, content }, text: content ?? lab.kubeconfig };
}

/** The user may have run kubeadm by hand since `up`, or the control plane that it names may be down. */
async function requireKubeconfig(lab: Lab): Promise<void> {
  if ((await unlessMissing(readFile(lab.kubeconfig, 'utf8')))?.includes(lab.apiUrl)) return;
  const name = lab.apiNode;
  // A halted lab still has a kubeconfig to show.
  if (existsSync(lab.kubeconfig) && (await isPortFree(lab.hostPort(name, SSH_PORT)))) return;
  await requireListening(lab, lab.hostPort(name, SSH_PORT), lab.name);
  await withConnections(
    lab,
    () => {},
    async (connections) => refreshKubeconfig(lab, await connections.to(name)),
  );
  if (!existsSync(lab.kubeconfig)) throw hostLacks(`${lab.name} has no cluster yet: kubeadm has not run on ${name}.`);
}

/** Quicker than asking the provider, and clearer than a refused connection. */
async function requireListening(lab: Lab, port: number, what: string): Promise<void> {
  if (await isPortFree(port)) throw hostLacks(`${what} is not running.`, `\`lab up ${lab.name}\` starts it.`);
}
