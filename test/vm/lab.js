import { chmod, copyFile, mkdir, readFile, readlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { retryUntil } from '../../dist/util/wait.js';

export const BIN = join(import.meta.dirname, '../../bin/lab.cjs');

const NOBODY = 65_534;
let user = { command: [process.execPath, BIN], options: {} };

export const labWith = (options, ...args) =>
  execa(user.command[0], [user.command[1], ...args], { stdin: 'ignore', ...user.options, ...options });

export const lab = (...args) => labWith({}, ...args);

export async function labJson(...args) {
  const { stdout, stderr, exitCode } = await labWith({ reject: false }, ...args, '--json');
  return { ...JSON.parse(stdout), exitCode, stderr };
}

/**
 * From now on `lab` runs as a user without root. The home has a space, a comma and an accent, and is too long for the
 * path of a Unix socket. With `hasPackages`, the cache holds what a cluster needs.
 */
export async function becomeOrdinaryUser(name, { hasPackages = false } = {}) {
  const folder = join(process.env.RIG_DIR, name);
  const home = join(folder, `Zoë Ñandú, ${'class of 2027 '.repeat(4)}`.trim());
  await mkdir(join(home, 'cache'), { recursive: true });
  Object.assign(process.env, { HOME: home, LAB_HOME: join(home, 'labs'), LAB_CACHE: join(home, 'cache') });
  if (hasPackages) await addPackagesToCache();
  await execa`chown -R ${NOBODY}:${NOBODY} ${home}`;
  await chmod(process.env.RIG_DIR, 0o711);
  // The originals may be in root's home.
  const [node, checkout] = [join('/run', name, 'node'), join('/run', name, 'checkout')];
  await execa`mount --bind --mkdir ${join(BIN, '../..')} ${checkout}`;
  await copyFile(process.execPath, node);
  user = { command: [node, join(checkout, 'bin/lab.cjs')], options: { uid: NOBODY, gid: NOBODY, cwd: home } };
}

/** The rig can download nothing, so a cluster's files come from the user's own cache. */
export async function addPackagesToCache() {
  await mkdir(process.env.LAB_CACHE, { recursive: true });
  await execa`cp -an ${process.env.RIG_PACKAGES_CACHE}/parts ${process.env.LAB_CACHE}/`;
}

/** The processes of that user that work in a lab's folder. */
export async function labProcesses(name) {
  const { stdout } = await execa({ lines: true, reject: false })`ps -u ${NOBODY} -o pid=,args=`;
  const found = stdout.map(async (line) => {
    const pid = Number.parseInt(line, 10);
    return { pid, line, cwd: await readlink(`/proc/${pid}/cwd`).catch(() => '') };
  });
  return (await Promise.all(found)).filter(({ cwd }) => cwd.startsWith(join(process.env.LAB_HOME, 'labs', name)));
}

/** Writes the lab file of a one-node lab, and returns its path. */
export async function oneNodeLab(name, more = '') {
  const file = join(process.env.RIG_DIR, `${name}.yaml`);
  await writeFile(file, `os: debian\ncni: vxlan\nworkers: 0\n${more}`);
  return file;
}

export async function onNode(name, script) {
  return (await lab('ssh', 'cp1', '--lab', name, '--', script)).stdout;
}

export function serialLog(name) {
  return readFile(join(process.env.LAB_HOME, 'labs', name, 'nodes/cp1/serial.log'), 'utf8');
}

export async function hasImported(name) {
  return (await readFile(join(process.env.LAB_HOME, 'labs', name, 'lab.log'), 'utf8')).includes('images import');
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

export async function assertClockRight(t, name) {
  const behind = Date.now() / 1000 - Number(await onNode(name, 'date +%s'));
  t.true(Math.abs(behind) < 120, `the node's clock is ${behind} s behind`);
}

export async function assertCloudInitClean(t, name) {
  const status = JSON.parse(await onNode(name, 'cloud-init status --wait --format json'));
  t.like(status, { extended_status: 'done', datasource: 'nocloud' });
  t.deepEqual([status.errors, status.recoverable_errors], [[], {}]);
}

/** The addresses of the TCP sockets that listen in the rig, except for its resolver and the vendors' sites. */
export async function listeners() {
  const { stdout } = await execa({ lines: true })`ss --no-header --listening --tcp --numeric`;
  const rigsOwn = (address) => address.endsWith(':53') || `${process.env.LAB_MIRRORS},`.includes(`//${address},`);
  return stdout.map((line) => line.split(/\s+/)[3]).filter((address) => !rigsOwn(address));
}
