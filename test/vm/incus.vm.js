// A real Incus cluster of two members, driven over HTTPS. Its nodes are containers, because Incus needs KVM for VMs.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { waitUntil } from '../../dist/util/wait.js';
import { assertAllPass } from '../helpers/cluster.js';
import { unless } from '../helpers/host.js';
import { addPackagesToCache, labJson as lab, listeners, onNode } from './lab.js';
import { startIncusCluster } from './rig/incus/cluster.js';
import { noPackages } from './rig/packages.js';

const test = unless(ava, noPackages);
const folder = join(process.env.RIG_DIR, 'incus');
const [labFile, roster] = ['pair.yaml', 'roster.csv'].map((name) => join(folder, name));
const incus = async (...args) => (await execa('incus', args, { stdin: 'ignore' })).stdout;
const classUp = (...flags) =>
  lab('class', 'up', roster, '--lab', labFile, '--provider', 'incus-container', '--out', join(folder, 'out'), ...flags);
let members = {};

ava.after.always(() => Promise.all(Object.values(members).map((member) => member.powerOff())));

/** The members that have a lab's running instances. */
async function membersOf(name) {
  const instances = JSON.parse(await incus('list', '--all-projects', '--format', 'json'));
  const own = instances.filter(({ project, status }) => project.startsWith(`lab-${name}-`) && status === 'Running');
  return [...new Set(own.map(({ location }) => location))];
}

test('doctor finds the cluster, and says that it cannot start VMs', async (t) => {
  const cluster = await startIncusCluster(process.env.RIG_INCUS_ROOT, folder, 2);
  ({ members } = cluster);
  Object.assign(process.env, cluster.env);
  await addPackagesToCache();
  await writeFile(labFile, 'cni: vxlan\nworkers: 1\n');
  await writeFile(roster, 'id,name\ns1,Student 1\ns2,Student 2\n');
  t.regex(JSON.stringify(await lab('doctor', '--provider', 'incus')), /a cluster of 2 members.*cannot start VMs/);
});

test("a lab of unprivileged containers passes its checks, with VirtualBox's network", async (t) => {
  assertAllPass(t, await lab('up', labFile, '--provider', 'incus-container'));
  t.regex(await onNode('pair', 'ip -brief -4 address'), /eth0\S* +UP +10\.0\.2\.15\/24[\s\S]*192\.168\.56\.11/);
  t.notRegex(await onNode('pair', 'cat /proc/self/uid_map'), /^ *0 +0 /);
  t.true((await listeners()).every((address) => address.startsWith('127.0.0.1:')));
});

test('it pauses, and a snapshot undoes what came after it', async (t) => {
  t.like(await lab('pause', 'pair'), { exitCode: 0 });
  t.regex(await incus('list', '--all-projects', '--format', 'csv', '--columns', 'ns'), /^w1,FROZEN$/m);
  t.like(await lab('resume', 'pair'), { exitCode: 0 });
  t.like(await lab('snapshot', 'save', 'good', '--lab', 'pair'), { exitCode: 0 });
  await onNode('pair', 'touch note');
  t.like(await lab('snapshot', 'restore', 'good', '--lab', 'pair'), { exitCode: 0 });
  t.is(await onNode('pair', 'ls'), '');
  assertAllPass(t, await lab('check', 'pair'));
});

test('destroy leaves no project', async (t) => {
  t.like(await lab('destroy', 'pair', '--yes'), { exitCode: 0 });
  t.notRegex(await incus('project', 'list', '--format', 'csv'), /^lab-/m);
});

test('two seats land on two members', async (t) => {
  t.regex(JSON.stringify((await classUp('--dry-run')).limits), /the least of 2 members/);
  const created = await classUp('--force');
  t.like(created, { exitCode: 0 }, JSON.stringify(created));
  t.deepEqual([...(await membersOf('seat-01')), ...(await membersOf('seat-02'))].sort(), ['m1', 'm2']);
});

test('a lost member fails only its seat, which is created again on the other, at its exercise', async (t) => {
  const [lost, kept] = (await membersOf('seat-01')).includes('m2') ? ['seat-01', 'seat-02'] : ['seat-02', 'seat-01'];
  t.like(await lab('class', 'break', 'out-of-the-pod', '--seat', lost, '--yes'), { exitCode: 0 });
  await members.m2.powerOff();
  const isLost = async () => /No heartbeat for \d+m/.test(await incus('cluster', 'list', '--format', 'csv'));
  t.true(await waitUntil(isLost, { seconds: 150, everyMs: 2000 }));
  t.regex((await lab('check', lost)).stderr, /m2, which is offline/);
  assertAllPass(t, await lab('check', kept));

  const again = await classUp('--force', '--yes', '--seat', lost);
  t.like(again.seats, [{ ok: true, detail: 'was created again, at the exercise out-of-the-pod' }], again.stderr);
  t.deepEqual(await membersOf(lost), ['m1']);
  t.like(await lab('class', 'grade', '--seat', lost), { exitCode: 1, seats: [{ ok: false }] });
});
