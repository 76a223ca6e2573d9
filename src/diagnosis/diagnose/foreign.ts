import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Options } from 'execa';
import pLimit from 'p-limit';
import { itemsOf } from '../../cluster/checks/objects.js';
import { ADMIN_CONF } from '../../config/node-paths.js';
import { NODE_PATH, SCRIPT_FROM_INPUT } from '../../machines/remote/script.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { setVariable } from '../../util/host-shell.js';
import { parseJson } from '../../util/json.js';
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
  /** Hosts of the SSH configuration. The default is all of them. */
  host?: string[];
  probes?: boolean;
}

const COMMAND_SECONDS = 20;
// sshd drops connections at random while more than 10 are logging in (MaxStartups).
const LOGINS_AT_ONCE = 8;

type Kubectl = (args: string[]) => Promise<string>;

/** Scales a timeout, in whole seconds. */
type Scale = (seconds: number) => number;

/** Uses the user's own kubectl and ssh, which support their login plugins, agents and jump hosts. It only reads. */
export async function collectForeignFacts(cluster: ForeignCluster, timeoutScale = 1): Promise<Facts> {
  const scaled: Scale = (seconds) => Math.ceil(seconds * timeoutScale);
  const { vagrant } = cluster;
  if (vagrant === undefined) return collect(cluster, scaled);
  if (!existsSync(path.join(vagrant, 'Vagrantfile'))) throw badInput(`${vagrant} has no Vagrantfile.`);
  const folder = await mkdtemp(path.join(tmpdir(), 'lab-'));
  try {
    const sshConfig = path.join(folder, 'ssh-config');
    await writeFile(sshConfig, await vagrantSshConfig(vagrant));
    return await collect({ ...cluster, sshConfig }, scaled);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function collect({ kubeconfig, sshConfig, host, probes = false }: ForeignCluster, scaled: Scale): Promise<Facts> {
  const shells = sshConfig === undefined ? new Map<string, Shell>() : await shellsOf(sshConfig, scaled, host);
  const kubectl =
    kubeconfig === undefined ? kubectlOnNode([...shells.values()]) : await kubectlOnHost(kubeconfig, scaled);
  // Only raw requests, so that kubectl does no API discovery and writes no cache.
  const get = (url: string): Promise<string> => kubectl([`--request-timeout=${scaled(5)}s`, 'get', '--raw', url]);
  return collectFacts({
    list: async (url) => itemsOf(parseJson(await get(url)), url),
    logOf: ({ namespace, name }) => get(`/api/v1/namespaces/${namespace}/pods/${name}/log?tailLines=30`),
    shells,
    sendsProbes: probes,
    scaled,
  });
}

async function kubectlOnHost(kubeconfig: string, scaled: Scale): Promise<Kubectl> {
  await readText(kubeconfig, 'a kubeconfig', 2 ** 24);
  const program = required('kubectl', 'Install it. Or use only --ssh-config, to run kubectl on a control plane.');
  return (args) => output([program, `--kubeconfig=${kubeconfig}`, ...args], scaled(COMMAND_SECONDS));
}

function kubectlOnNode(shells: Shell[]): Kubectl {
  const controlPlane = Promise.any(shells.map((shell) => shell(`test -e ${ADMIN_CONF}`).then(() => shell)));
  controlPlane.catch(() => {});
  return async (args) => {
    const shell = await controlPlane.catch(() => Promise.reject(new Error(`no reachable host has ${ADMIN_CONF}`)));
    return shell(shellCommand(['kubectl', `--kubeconfig=${ADMIN_CONF}`, ...args]));
  };
}

async function shellsOf(sshConfig: string, scaled: Scale, wanted: string[] = []): Promise<Map<string, Shell>> {
  const known = hostsIn(await readText(sshConfig, 'an SSH configuration', 2 ** 20));
  const unknownHost = wanted.find((host) => !known.includes(host));
  if (known.length === 0)
    throw badInput(`${sshConfig} does not define any host.`, 'It needs a line such as `Host node1` for each node.');
  if (unknownHost) throw badInput(`${sshConfig} has no host "${unknownHost}".`, `It has ${listOf(known)}.`);
  const program = required('ssh', 'Install the OpenSSH client.');
  const options = ['-F', sshConfig, '-T', '-o', 'BatchMode=yes', '-o', `ConnectTimeout=${scaled(4)}`];
  const asRoot = `$([ "$(id -u)" = 0 ] || echo sudo -n) env PATH=${NODE_PATH} bash -c ${shellQuote(SCRIPT_FROM_INPUT)}`;
  const seconds = scaled(COMMAND_SECONDS);
  const hosts = wanted.length > 0 ? wanted : known;
  const shellOf = (host: string): Shell => {
    const inTurn = pLimit(LOGINS_AT_ONCE);
    return (input) => inTurn(() => output([program, ...options, '--', host, asRoot], seconds, { input }));
  };
  return new Map(hosts.map((host) => [host, shellOf(host)]));
}

/** Only running machines are named, because `vagrant ssh-config` fails if one is stopped. */
async function vagrantSshConfig(folder: string): Promise<string> {
  const program = required('vagrant', 'Install it, or use --ssh-config.');
  const options = { cwd: folder, env: { VAGRANT_CHECKPOINT_DISABLE: '1' } };
  const status = await runProgram([program, 'status', '--machine-readable'], options);
  const running = [...status.matchAll(/^\d+,([^,]+),state,running\r?$/gm)].map(([, name = '']) => name);
  if (running.length === 0)
    throw hostLacks(`No machine of ${folder} is running.`, 'To start the machines, run `vagrant up`.');
  return runProgram([program, 'ssh-config', ...running], options);
}

function required(name: string, advice: string): string {
  const program = findProgram(name);
  if (!program) throw hostLacks(`${name} is not installed.`, advice);
  return program;
}

async function output(
  command: Parameters<typeof tryProgram>[0],
  seconds: number,
  options: Options = {},
): Promise<string> {
  const { ok, timedOut, stdout, stderr } = await tryProgram(command, { ...options, timeout: seconds * 1000 });
  if (ok) return stdout;
  throw new Error(
    timedOut
      ? `timed out after ${seconds} s; to wait longer, run ${setVariable('LAB_PATIENCE', '4')}`
      : (lastLines(stderr, 1)[0] ?? 'it failed with no output'),
  );
}
