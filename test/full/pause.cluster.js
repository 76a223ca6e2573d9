import { readFile } from 'node:fs/promises';
import ava from 'ava';
import { execa } from 'execa';
import { assertAllPass, containerLab, traces } from '../helpers/cluster.js';
import { noClusters, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);
const lab = containerLab();
ava.after.always(() => lab.destroyAll());

/** The processor time of the lab's kubelets, in ticks. It changes many times a second while they run. */
async function kubeletTicks() {
  const own = await traces(lab, 'pausing');
  const pids = (await execa({ lines: true })`pgrep -x kubelet`).stdout.filter((pid) => own.includes(`process ${pid}`));
  const stats = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/stat`, 'utf8')));
  return stats.map((stat) => stat.split(' ').slice(13, 15).join());
}

test('a paused lab uses no processor, and every command says that it is paused', async (t) => {
  assertAllPass(t, await lab.json(['up', 'vxlan-3node', '--name', 'pausing']));
  await lab.onNode('w1', 'echo kept >/run/note');
  t.like(await lab.json(['pause']), { exitCode: 0 });
  const before = await kubeletTicks();
  for (const args of [['status'], ['check'], ['diagnose'], ['ssh', 'w1', 'true'], ['kubectl', 'get', 'nodes']])
    t.regex((await lab(args)).all, /is paused[\s\S]*lab resume/, args.join(' '));
  t.is(before.length, 3);
  t.deepEqual(await kubeletTicks(), before);
});

test('a resumed lab has its memory, and passes its checks', async (t) => {
  t.like(await lab.json(['resume']), { exitCode: 0 });
  t.is(await lab.onNode('w1', 'cat /run/note'), 'kept');
  assertAllPass(t, await lab.json(['check']));
});

test('a snapshot does not restart the nodes, and has what etcd had just written', async (t) => {
  await lab.kubectl('create', 'namespace', 'before');
  t.like(await lab.json(['snapshot', 'save', 'running']), { exitCode: 0 });
  t.is(await lab.onNode('w1', 'cat /run/note'), 'kept');
  await lab.kubectl('create', 'namespace', 'after');
  t.like(await lab.json(['snapshot', 'restore', 'running']), { exitCode: 0 });
  t.deepEqual((await lab.kubectl('get', 'namespaces')).match(/before|after/g), ['before']);
  assertAllPass(t, await lab.json(['check']));
});

test('a paused lab can be halted, started and destroyed', async (t) => {
  await lab(['pause']);
  t.like(await lab.json(['halt']), { exitCode: 0 });
  assertAllPass(t, await lab.json(['up']));
  await lab(['pause']);
  t.like(await lab.json(['destroy', '--yes']), { exitCode: 0 });
  t.deepEqual(await traces(lab, 'pausing'), []);
});
