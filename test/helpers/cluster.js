import { readdir, readFile } from 'node:fs/promises';
import { execa } from 'execa';
import { searchPath } from '../../dist/util/programs.js';
import { waitUntil } from '../../dist/util/wait.js';
import { labCommand } from './command.js';
import { offline, source } from './host.js';
import { runAsRoot } from './tools.js';

/** The lab command, set to make container labs, with shorthands for looking into one. */
export function containerLab(variables = {}) {
  const lab = labCommand({
    LAB_PROVIDER: 'container',
    LAB_SOURCE: source,
    LAB_OFFLINE: offline ? '1' : '0',
    ...variables,
  });
  const outputOf = async (args) => {
    const { failed, stdout, all } = await lab(args);
    if (failed) throw new Error(`lab ${args.join(' ')}\n${all}`);
    return stdout;
  };
  return Object.assign(lab, {
    onNode: (node, script) => outputOf(['ssh', node, '--', 'sudo', 'bash', '-ec', script]),
    kubectl: (...args) => outputOf(['kubectl', '--', ...args]),
    async destroyAll() {
      const { labs } = await lab.json(['list']);
      for (const { name } of labs.filter(({ exists }) => exists)) await outputOf(['destroy', name, '--yes']);
    },
  });
}

/** Starts a command in a process group of its own, and returns it once the step has begun. */
export async function runUntil(t, lab, args, step) {
  const running = lab(args, { detached: true });
  let said = '';
  running.stderr.on('data', (chunk) => {
    said += chunk;
  });
  await waitUntil(() => said.includes(step) || running.exitCode !== null, { seconds: 300, everyMs: 10 });
  t.true(said.includes(step), said);
  return { running };
}

export function idsWith(status, { checks }) {
  return checks.filter((check) => check.status === status).map(({ id }) => id);
}

export function assertAllPass(t, result) {
  t.deepEqual(
    result.checks.filter(({ status }) => status !== 'pass' && status !== 'skipped'),
    [],
    result.stderr,
  );
  t.true(idsWith('pass', result).length >= 13, result.stderr);
  t.like(result, { ok: true, exitCode: 0 });
}

/** What a lab could have changed on the host, and must not. */
export async function hostSettings() {
  const sysctls = await runAsRoot([
    'sysctl',
    '-a',
    '-r',
    '^(vm\\.|net\\.(ipv4\\.ip_forward|bridge)|kernel\\.(panic|keys|core_pattern|pid_max)|fs\\.(file-max|nr_open|protected))',
  ]);
  const firewall = await runAsRoot(['nft', '--stateless', 'list', 'ruleset']);
  const links = await execa('ip', ['-brief', 'link'], { env: { PATH: searchPath() } });
  return { sysctls: sysctls.stdout, firewall: firewall.stdout, links: links.stdout };
}

/** Every process, mount, cgroup and file that belongs to the named lab. */
export async function traces(lab, name) {
  const pids = (await readdir('/proc')).filter((entry) => /^\d+$/.test(entry));
  const about = (pid) =>
    Promise.all(
      ['cmdline', 'cgroup', 'mountinfo'].map((file) => readFile(`/proc/${pid}/${file}`, 'utf8').catch(() => '')),
    );
  const mark = new RegExp(`lab-supervisor\\0${name}-|/lab-${name}-[0-9a-f]{6}|/labs/${name}/machines`);
  const processes = await Promise.all(
    pids.map(async (pid) => ((await about(pid)).some((text) => mark.test(text)) ? [`process ${pid}`] : [])),
  );
  const cgroups = await execa('find', ['/sys/fs/cgroup', '-maxdepth', '2', '-name', `lab-${name}-*`], { lines: true });
  const files = await execa('find', [lab.home, '-maxdepth', '2', '-name', `*${name}*`], { lines: true });
  return [...processes.flat(), ...cgroups.stdout, ...files.stdout];
}
