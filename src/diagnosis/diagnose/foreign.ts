import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Options } from 'execa';
import { itemsOf } from '../../cluster/checks/objects.js';
import { ADMIN_CONF } from '../../config/node-paths.js';
import { NODE_PATH, SCRIPT_FROM_INPUT } from '../../machines/remote/script.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { parseJson } from '../../util/files.js';
import { setVariable } from '../../util/host-shell.js';
import { findProgram, runProgram, tryProgram } from '../../util/programs.js';
import { lastLines, listOf, shellCommand, shellQuote } from '../../util/text.js';
import { readText } from '../../util/text-files.js';
import { collectFacts } from '../facts/collect.js';
import type { Facts } from '../facts/facts.js';
import type { Shell } from '../facts/subject.js';
import { hostsIn } from './ssh-config.js';

/** How to reach a cluster that lab did not make. */
export interface ForeignCluster {
  kubeconfig?: string;
  sshConfig?: string;
  vagrant?: string;
  /** Of those in the SSH configuration. Left out, all. */
  host?: string[];
  probes?: boolean;
}

type Kubectl = (args: string[]) => Promise<string>;

/** Goes through the user's own kubectl and ssh, which know their log-in plugins, agents and jump hosts. It only reads. */
export async function collectForeignFacts(cluster: ForeignCluster, timeoutScale = 1): Promise<Facts> {
  const { vagrant } = cluster;
  if (vagrant === undefined) return collect(cluster, timeoutScale);
  if (!existsSync(path.join(vagrant, 'Vagrantfile'))) throw badInput(`${vagrant} has no Vagrantfile.`);
  const folder = await mkdtemp(path.join(tmpdir(), 'lab-'));
  try {
    const sshConfig = path.join(folder, 'ssh-config');
    await writeFile(sshConfig, await vagrantSshConfig(vagrant));
    return await collect({ ...cluster, sshConfig }, timeoutScale);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function collect(
  { kubeconfig, sshConfig, host, probes = false }: ForeignCluster,
  timeoutScale: number,
): Promise<Facts> {
  const shells = sshConfig === undefined ? new Map<string, Shell>() : await shellsOf(sshConfig, timeoutScale, host);
  const kubectl =
    kubeconfig === undefined ? kubectlOnNode([...shells.values()]) : await kubectlOnHost(kubeconfig, timeoutScale);
  // Only raw requests, for which kubectl neither asks for the API's catalogue nor keeps a cache of it.
  const get = (url: string): Promise<string> =>
    kubectl([`--request-timeout=${Math.ceil(5 * timeoutScale)}s`, 'get', '--raw', url]);
  return collectFacts({
    list: async (url) => itemsOf(parseJson(await get(url)), url),
    logOf: ({ namespace, name }) => get(`/api/v1/namespaces/${namespace}/pods/${name}/log?tailLines=30`),
    shells,
    sendsProbes: probes,
    timeoutScale,
  });
}

async function kubectlOnHost(kubeconfig: string, timeoutScale: number): Promise<Kubectl> {
  await readText(kubeconfig, 'a kubeconfig', 2 ** 24);
  const program = required(
    'kubectl',
    'Install it, or leave --kubeconfig out: with --ssh-config, a control plane is asked.',
  );
  return (args) => output(program, [`--kubeconfig=${kubeconfig}`, ...args], timeoutScale);
}

function kubectlOnNode(shells: Shell[]): Kubectl {
  const controlPlane = Promise.any(shells.map((shell) => shell(`test -e ${ADMIN_CONF}`).then(() => shell)));
  controlPlane.catch(() => {});
  return async (args) => {
    const shell = await controlPlane.catch(() => Promise.reject(new Error(`no host that answers has ${ADMIN_CONF}`)));
    return shell(shellCommand(['kubectl', `--kubeconfig=${ADMIN_CONF}`, ...args]));
  };
}

async function shellsOf(sshConfig: string, timeoutScale: number, wanted: string[] = []): Promise<Map<string, Shell>> {
  const known = hostsIn(await readText(sshConfig, 'an SSH configuration', 2 ** 20));
  const stranger = wanted.find((host) => !known.includes(host));
  if (known.length === 0)
    throw badInput(`${sshConfig} names no host.`, 'It needs a line such as `Host node1` for each node.');
  if (stranger) throw badInput(`${sshConfig} has no host "${stranger}".`, `It has ${listOf(known)}.`);
  const program = required('ssh', 'Install the OpenSSH client.');
  const options = ['-F', sshConfig, '-T', '-o', 'BatchMode=yes', '-o', `ConnectTimeout=${Math.ceil(4 * timeoutScale)}`];
  const asRoot = `$([ "$(id -u)" = 0 ] || echo sudo -n) env PATH=${NODE_PATH} bash -c ${shellQuote(SCRIPT_FROM_INPUT)}`;
  const hosts = wanted.length > 0 ? wanted : known;
  return new Map(
    hosts.map((host) => [host, (input) => output(program, [...options, '--', host, asRoot], timeoutScale, { input })]),
  );
}

/** Only the running ones are asked for, because Vagrant fails as a whole on one that is down. */
async function vagrantSshConfig(folder: string): Promise<string> {
  const program = required('vagrant', 'Install it, or use --ssh-config.');
  const options = { cwd: folder, env: { VAGRANT_CHECKPOINT_DISABLE: '1' } };
  const status = await runProgram([program, 'status', '--machine-readable'], options);
  const running = [...status.matchAll(/^\d+,([^,]+),state,running\r?$/gm)].map(([, name = '']) => name);
  if (running.length === 0) throw hostLacks(`No machine of ${folder} is running.`, '`vagrant up` starts them.');
  return runProgram([program, 'ssh-config', ...running], options);
}

function required(name: string, advice: string): string {
  const program = findProgram(name);
  if (!program) throw hostLacks(`${name} is not installed.`, advice);
  return program;
}

async function output(program: string, args: string[], timeoutScale: number, options: Options = {}): Promise<string> {
  const seconds = Math.ceil(20 * timeoutScale);
  const { ok, timedOut, stdout, stderr } = await tryProgram([program, ...args], {
    ...options,
    timeout: seconds * 1000,
  });
  if (ok) return stdout;
  throw new Error(
    timedOut
      ? `no answer within ${seconds} s; to wait longer, run ${setVariable('LAB_PATIENCE', '4')}`
      : (lastLines(stderr, 1)[0] ?? 'it failed with no output'),
  );
}
