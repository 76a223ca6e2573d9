import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { createContext } from '../../../dist/app/actions/context.js';
import { destroy } from '../../../dist/app/actions/destroy.js';
import { halt } from '../../../dist/app/actions/halt.js';
import { changeSnapshot } from '../../../dist/app/actions/snapshots.js';
import { labStatus } from '../../../dist/app/actions/status.js';
import { setUp } from './test-provider.js';

// They share LAB_HOME and the providers.
const test = ava.serial;

async function runningLab(t) {
  const rig = setUp(t);
  const { lab } = await rig.upWith('workers: 0');
  rig.provider.calls.length = 0;
  const status = () => labStatus({}, rig.context());
  return {
    ...rig,
    lab,
    nodeState: async () => (await status()).states.cp1,
    storedIds: async () => (await status()).lab.state.snapshots.map(({ id }) => id),
    snapshot: (action, given = rig.context()) => changeSnapshot({ action, name: 'one' }, given),
  };
}

test('halt stops the nodes, and up starts them again', async (t) => {
  const { context, nodeState, upWith } = await runningLab(t);
  t.is(await halt({}, context()), 'mine');
  t.is(await nodeState(), 'stopped');
  await upWith('workers: 0');
  t.is(await nodeState(), 'running');
});

test('a snapshot is saved while the lab is halted, and a running lab starts again', async (t) => {
  const { provider, snapshot, storedIds } = await runningLab(t);
  await snapshot('save');
  t.deepEqual(provider.calls, ['halt', 'save', 'start']);
  t.is(provider.saved.size, 1);
  t.deepEqual(await storedIds(), [...provider.saved]);
});

test('a halted lab stays halted after a snapshot, and starts after a restore', async (t) => {
  const { provider, snapshot, context, nodeState } = await runningLab(t);
  await halt({}, context());
  await snapshot('save');
  t.is(await nodeState(), 'stopped');
  await snapshot('restore');
  t.deepEqual(provider.calls, ['halt', 'save', 'power off', 'restore', 'start']);
});

test('a snapshot is replaced only with consent, and only after the new one is saved', async (t) => {
  const { provider, snapshot, storedIds, nodeState } = await runningLab(t);
  await snapshot('save');
  const first = await storedIds();
  await t.throwsAsync(snapshot('save', createContext()), { message: /This replaces the snapshot "one"/ });

  const { save } = provider.snapshots;
  provider.snapshots.save = () => Promise.reject(new Error('disk full'));
  await t.throwsAsync(snapshot('save'), { message: 'disk full' });
  t.deepEqual([await storedIds(), [...provider.saved], await nodeState()], [first, first, 'running']);

  provider.snapshots.save = save;
  await snapshot('save');
  t.notDeepEqual(await storedIds(), first);
  t.deepEqual(await storedIds(), [...provider.saved]);
});

test('a deleted snapshot cannot be restored', async (t) => {
  const { provider, snapshot } = await runningLab(t);
  await snapshot('save');
  await snapshot('delete');
  t.is(provider.saved.size, 0);
  await t.throwsAsync(snapshot('restore'), { message: 'mine has no snapshot named "one".' });
  t.false(provider.calls.includes('power off'));
});

test("destroy needs consent, and asks only the lab's provider", async (t) => {
  const { providers, context, lab } = await runningLab(t);
  await t.throwsAsync(destroy({}, createContext()), { message: /^This deletes mine/ });
  t.deepEqual([existsSync(lab.dir), providers.container.calls], [true, []]);
  await destroy({}, context());
  t.deepEqual([existsSync(lab.dir), providers.container.calls, providers.libvirt.calls], [false, ['destroy'], []]);
});

test('if the provider fails, destroy keeps the lab, so that the user can retry', async (t) => {
  const { provider, context, nodeState } = await runningLab(t);
  provider.destroy = () => Promise.reject(new Error('busy'));
  await t.throwsAsync(destroy({}, context()), { message: 'busy' });
  t.is(await nodeState(), 'running');
});

test('if the state is damaged, destroy asks every provider', async (t) => {
  const { providers, context, lab } = await runningLab(t);
  await writeFile(path.join(lab.dir, 'state.json'), '{"vers');
  await destroy({}, context());
  for (const { calls } of Object.values(providers)) t.deepEqual(calls, ['destroy']);
});

test('an aborted context changes nothing', async (t) => {
  const { provider, context, snapshot } = await runningLab(t);
  const aborted = context({ signal: AbortSignal.abort(new Error('stop')) });
  await t.throwsAsync(halt({}, aborted), { message: 'stop' });
  await t.throwsAsync(snapshot('save', aborted), { message: 'stop' });
  await t.throwsAsync(destroy({}, aborted), { message: 'stop' });
  t.deepEqual(provider.calls, []);
});
