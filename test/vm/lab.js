import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { retryUntil } from '../../dist/util/wait.js';

export const BIN = join(import.meta.dirname, '../../bin/lab.cjs');

export const lab = (...args) => execa(process.execPath, [BIN, ...args], { stdin: 'ignore' });

/** Writes the lab file of a one-node lab, and returns its path. */
export async function oneNodeLab(name, more = '') {
  const file = join(process.env.RIG_DIR, `${name}.yaml`);
  await writeFile(file, `os: debian\ncni: vxlan\nworkers: 0\n${more}`);
  return file;
}

export async function onNode(name, script) {
  return (await lab('ssh', 'cp1', '--lab', name, '--', script)).stdout;
}

/** What a node makes of its settings. */
export async function nodeFacts(name) {
  const probes = ['uname -n', 'ip -j -4 address', 'ip -j route', 'df -BG --output=size / | tail -1 | tr -dc 0-9; echo'];
  const output = await onNode(name, [...probes, 'cat /proc/sys/kernel/random/boot_id'].join('; '));
  const [hostname, addresses, routes, rootGiB, bootId] = output.split('\n');
  const nicWith = (found) => JSON.parse(addresses).find((nic) => nic.addr_info.some(found))?.ifname;
  const nicTo = (destination) => JSON.parse(routes).find(({ dst }) => dst === destination)?.dev;
  return {
    hostname,
    bootId,
    rootGiB: Number(rootGiB),
    clusterNic: nicWith(({ local, prefixlen }) => local === '192.168.56.11' && prefixlen === 24),
    defaultNic: nicTo('default'),
    serviceNic: nicTo('10.96.0.0/12'),
  };
}

/** Reboots from inside, as a student would, and returns the facts of the next boot. */
export async function rebootNode(name) {
  const { bootId } = await nodeFacts(name);
  await onNode(name, 'sudo systemd-run --on-active=2 --timer-property=AccuracySec=1 systemctl reboot');
  const isBack = (facts) => facts !== undefined && facts.bootId !== bootId;
  return retryUntil(() => nodeFacts(name).catch(() => undefined), isBack, { seconds: 900, everyMs: 10_000 });
}

export function assertConfigured(t, facts) {
  t.is(facts.hostname, 'cp1');
  t.regex(facts.clusterNic, /^en/);
  t.regex(facts.defaultNic, /^en/);
  t.not(facts.clusterNic, facts.defaultNic);
  t.is(facts.serviceNic, facts.clusterNic);
  t.true(facts.rootGiB >= 30, `the root has ${facts.rootGiB} GiB`);
}

export async function assertCloudInitClean(t, name) {
  const status = JSON.parse(await onNode(name, 'cloud-init status --wait --format json'));
  t.like(status, { extended_status: 'done', datasource: 'nocloud' });
  t.deepEqual([status.errors, status.recoverable_errors], [[], {}]);
}

/** The addresses of the TCP sockets that listen in the rig. */
export async function listeners() {
  const { stdout } = await execa({ lines: true })`ss --no-header --listening --tcp --numeric`;
  return stdout.map((line) => line.split(/\s+/)[3]).filter((address) => !address.endsWith(':53'));
}
