import { once } from 'node:events';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import path from 'node:path';
import ava from 'ava';
import { findSupervisor } from '../../dist/machines/providers/container/layout.js';
import { assertAllPass, containerLab, runUntil, traces } from '../helpers/cluster.js';
import { temporaryFolder } from '../helpers/command.js';
import { isRoot, noClusters, unless } from '../helpers/host.js';
import { runAsRoot } from '../helpers/tools.js';

const test = unless(ava, noClusters);
const lab = containerLab();
const UP = ['up', 'two.yaml'];
const inLab = (...parts) => path.join(lab.home, 'labs/two', ...parts);
const stateOf = async () => JSON.parse(await readFile(inLab('state.json'), 'utf8'));

ava.before(() => writeFile(path.join(lab.folder, 'two.yaml'), 'cni: vxlan\nworkers: 1\n'));
ava.after.always(() => lab.destroyAll());

const upUntil = (t, step) => runUntil(t, lab, UP, step);

// One interruption upon another. interrupted.cluster.js has each by itself.
for (const [step, signal] of [
  ['Start the containers', 'SIGKILL'],
  ['Wait for the nodes to boot', 'SIGINT'],
  ['Install programs and images on cp1', 'SIGKILL'],
  ['Start the control plane', 'SIGKILL'],
  ['Start the control plane', 'SIGINT'],
  ['Adapt the Corefile', 'SIGKILL'],
  ['Join the other nodes', 'SIGKILL'],
  ['Start the pod network', 'SIGKILL'],
  ['Check the cluster', 'SIGKILL'],
]) {
  test(`\`up\` gets as far as "${step}", and is ended there with ${signal}`, async (t) => {
    const { running } = await upUntil(t, step);
    // To its whole group, as a terminal sends Ctrl-C.
    process.kill(-running.pid, signal);
    t.true((await running).failed);
  });
}

test('then `up` finishes the job, and a second command waits its turn', async (t) => {
  const { running } = await upUntil(t, 'Wait for the nodes to boot');
  const halted = await lab(['halt']);
  t.regex(halted.stderr, new RegExp(`Waiting for \`lab up\` \\(process ${running.pid}\\)`));
  t.regex((await running).stdout, /(19|20) of 20 checks passed/);
  t.is(halted.exitCode, 0);
});

test('a port that was taken meanwhile, a deleted worker and an expired token do not stop `up`', async (t) => {
  const [{ host }] = (await stateOf()).forwards;
  const squatter = createServer().listen(host, '127.0.0.1');
  t.teardown(() => squatter.close());
  await once(squatter, 'listening');
  await runAsRoot(['rm', '-rf', inLab('machines/disks/w1')]);
  t.like(await lab.json([...UP, '--machines-only']), { exitCode: 0 });
  t.not((await stateOf()).forwards[0].host, host);
  await lab.onNode(
    'cp1',
    'until kubectl --kubeconfig /etc/kubernetes/admin.conf -n kube-system delete secrets --field-selector type=bootstrap.kubernetes.io/token; do sleep 1; done',
  );

  const { running } = await upUntil(t, 'Join the other nodes');
  await lab(['ssh', 'w1', '--', 'sudo systemctl --force poweroff']);
  t.true((await running).failed, 'a node was killed while it joined');
  assertAllPass(t, await lab.json(UP));
});

unless(
  ava,
  noClusters,
  !isRoot && 'needs root, to mount',
)('a snapshot that finds the disk full leaves the earlier one usable', async (t) => {
  await lab(UP);
  await lab.onNode('w1', 'echo first >/note');
  await lab(['halt']);
  t.like(await lab.json(['snapshot', 'save', 'kept']), { exitCode: 0 });
  const snapshots = inLab('machines/snapshots');
  await runAsRoot(['mount', '-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', snapshots]);
  const [saved, restored] = [
    await lab(['snapshot', 'save', 'kept', '--yes']),
    await lab(['snapshot', 'restore', 'kept']),
  ];
  const left = await readdir(snapshots);
  await runAsRoot(['umount', snapshots]);
  t.regex(saved.stderr, /No space left/);
  t.deepEqual([saved.failed, restored.failed, left], [true, true, []]);
  t.deepEqual((await readdir(inLab('machines/disks'))).sort(), ['cp1', 'w1']);
  t.like(await lab.json(['snapshot', 'restore', 'kept']), { exitCode: 0 });
  t.is(await lab.onNode('w1', 'cat /note'), 'first');
});

test('`destroy` leaves nothing after a crash of the host and with a damaged state', async (t) => {
  await runAsRoot(['kill', '-KILL', String(await findSupervisor(await stateOf()))]);
  await writeFile(inLab('state.json'), '{"version"');
  t.like(await lab.json(['destroy', '--yes']), { exitCode: 0 });
  t.deepEqual(await traces(lab, 'two'), []);
});

unless(
  ava,
  noClusters,
  !isRoot && 'needs root, to mount',
)('a full disk is named before anything is made', async (t) => {
  const home = temporaryFolder();
  await runAsRoot(['mount', '-t', 'tmpfs', '-o', 'size=1m', 'tmpfs', home]);
  t.teardown(() => runAsRoot(['umount', home]));
  const { exitCode, stderr } = await lab(UP, { env: { LAB_HOME: home } });
  t.regex(stderr, /Free some space, or set LAB_HOME to a folder on another disk/);
  t.is(exitCode, 3);
});
