// npm run bench [-- --rounds N] [--ten-nodes] [--cold] [--soak N] [--vms]
// Times lab against kubeadm's documented steps, in turns, on container nodes from packages. Run nothing else meanwhile.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { execa } from 'execa';
import { table } from '../../dist/util/text.js';
import { containerLab, traces } from '../../test/helpers/cluster.js';
import { checkout, temporaryFolder } from '../../test/helpers/command.js';

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    'ten-nodes': { type: 'boolean' },
    vms: { type: 'boolean' },
    cold: { type: 'boolean' },
    soak: { type: 'string', default: '0' },
  },
});
const lab = containerLab({ LAB_SOURCE: 'packages', LAB_OFFLINE: '1' });
const times = new Map();
const work = new Map();
const record = (what, seconds, into = times) => into.set(what, [...(into.get(what) ?? []), seconds]);
const median = (what, of = times) => of.get(what)?.toSorted((a, b) => a - b)[Math.floor(of.get(what).length / 2)];
// Of the whole host, since the nodes do most of a command's work.
const busySeconds = () =>
  cpus().reduce((sum, { times: { user, nice, sys, irq } }) => sum + user + nice + sys + irq, 0) / 1000;

async function timed(what, args, { status = 0, env } = {}) {
  const busyBefore = busySeconds();
  const result = await lab(args, { env });
  record(what, busySeconds() - busyBefore, work);
  if (result.exitCode !== status)
    throw new Error(`lab ${args.join(' ')} ended with ${result.exitCode}:\n${result.all}`);
  record(what, result.durationMs / 1000);
  console.error(`${what}: ${(result.durationMs / 1000).toFixed(2)} s`);
  return result;
}

async function byHand(what) {
  const { stdout } = await execa(process.execPath, [path.join(import.meta.dirname, 'baseline.js'), what], {
    env: { LAB_HOME: lab.home },
  });
  record(what, Number(stdout));
  console.error(`${what}: ${Number(stdout).toFixed(2)} s`);
  await lab.destroyAll();
}

async function life() {
  const { stderr } = await timed('up', ['up', 'vxlan-3node']);
  for (const [, step, seconds] of stderr.matchAll(/^(.+): done \(([\d.]+) s\)$/gm))
    record(`  ${step}`, Number(seconds));
  await timed('check, healthy', ['check']);
  await timed('diagnose, healthy', ['diagnose']);
  await timed('snapshot save', ['snapshot', 'save', 'healthy']);
  await timed('break', ['break', 'cni-wrong-interface']);
  await timed('check, broken', ['check'], { status: 1 });
  await timed('diagnose, broken', ['diagnose'], { status: 1 });
  const restored = await timed('snapshot restore', ['snapshot', 'restore', 'healthy']);
  if (restored.stderr.includes('does not pass')) throw new Error(restored.all);
  await lab(['break', 'firewall-blocks-overlay']);
  await timed('check, packets dropped', ['check'], { status: 1 });
  await timed('destroy', ['destroy', '--yes']);
}

async function startUp() {
  record('bare node', (await execa(process.execPath, ['-e', '0'])).durationMs / 1000);
  await timed('--help', ['--help']);
  await timed('plan', ['plan', 'flannel-3node']);
  await timed('explain', ['explain', path.join(checkout, 'test/fixtures/posts/first/29.txt')]);
  await timed('lint', ['lint', path.join(checkout, 'test/fixtures/projects/sound-shell')]);
}

async function once(what, args, env) {
  await timed(what, args, { env });
  await lab(['destroy', '--yes'], { env });
}

try {
  // Whatever the cache lacks is made now, and not in a round.
  await lab(['up', 'vxlan-3node']);
  await lab.destroyAll();
  for (let round = 0; round < Number(options.rounds); round++) {
    await life();
    await byHand('baseline');
    await byHand('floor');
    for (let again = 0; again < 5; again++) await startUp();
  }
  await writeFile(path.join(lab.folder, 'ten.yaml'), 'cni: vxlan\nworkers: 9\n');
  if (options['ten-nodes']) await once('up, 10 nodes', ['up', 'ten.yaml']);
  if (options.cold) await once('up, cold', ['up', 'vxlan-3node'], { LAB_CACHE: temporaryFolder() });
  for (let round = 0; round < Number(options.soak); round++) {
    for (const args of [['up', 'vxlan-3node', '--name', 'soak'], ['check'], ['destroy', '--yes']])
      await timed(`soak: ${args[0]}`, args);
    const left = await traces(lab, 'soak');
    if (left.length > 0) throw new Error(`Left behind: ${left.join(', ')}`);
  }
} finally {
  await lab.destroyAll();
}

const ratio = (what, base) => `${(median(what) / median(base)).toFixed(2)} x ${base}`;
const overNode = (what) => `${Math.round((median(what) - median('bare node')) * 1000)} ms over bare node`;
const remarks = {
  up: () => `${ratio('up', 'baseline')}, ${ratio('up', 'floor')}`,
  'snapshot restore': () => ratio('snapshot restore', 'up'),
  'check, healthy': () => ratio('check, healthy', 'floor'),
  'check, broken': () => ratio('check, broken', 'floor'),
  'check, packets dropped': () => ratio('check, packets dropped', 'floor'),
  'up, 10 nodes': () => ratio('up, 10 nodes', 'up'),
  ...Object.fromEntries(['--help', 'plan', 'explain', 'lint'].map((what) => [what, () => overNode(what)])),
};
const rows = [...times].map(([what, all]) => [
  what,
  ...[median(what), Math.min(...all), Math.max(...all)].map((seconds) => seconds.toFixed(2)),
  median(what, work)?.toFixed(1) ?? '',
  remarks[what]?.() ?? '',
]);
console.log(table([['SECONDS', 'MEDIAN', 'LEAST', 'MOST', 'CPU', ''], ...rows]));
console.log('The steps under `up` overlap. CPU is the median of the time that all cores were busy meanwhile.');

if (options.vms) {
  const inRig = ['test/vm/run.js', '--shell', '-c', 'node scripts/bench/vms.js'];
  await execa(process.execPath, inRig, { cwd: checkout, stdio: 'inherit' });
}
