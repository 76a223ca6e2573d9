import test from 'ava';
import { reachCluster, reachNode } from '../../../dist/app/actions/access.js';
import { check } from '../../../dist/app/actions/check.js';
import { halt } from '../../../dist/app/actions/halt.js';
import { changeNode } from '../../../dist/app/actions/node.js';
import { pause, resume } from '../../../dist/app/actions/pause.js';
import { changeSnapshot } from '../../../dist/app/actions/snapshots.js';
import { listLabs } from '../../../dist/app/actions/status.js';
import { noticeOf } from '../../../dist/app/ui/notice.js';
import { LabReader } from '../../../dist/app/ui/reader.js';
import { setUp } from './test-provider.js';

test.serial('a paused lab says so wherever its nodes are needed, and a node that was off stays off', async (t) => {
  const { context, upWith } = setUp(t);
  const { lab } = await upWith('');
  await changeNode({ action: 'stop', node: 'w2' }, context());
  await pause({}, context());
  t.deepEqual(await lab.status(), { cp1: 'paused', w1: 'paused', w2: 'stopped' });
  t.like((await listLabs(context()))[0], { name: 'mine', state: 'paused' });
  for (const use of [reachNode, reachCluster, check])
    await t.throwsAsync(use({ node: 'w1' }, context()), { message: 'mine is paused.' });
  const reading = await new LabReader('mine').read();
  t.is(noticeOf({ isLive: true, reading }, false), 'mine is paused. To continue, run `lab resume mine`.');

  await resume({}, context());
  t.deepEqual(await lab.status(), { cp1: 'running', w1: 'running', w2: 'stopped' });
});

test.serial('a command that changes a paused lab resumes it first, and it keeps its ports', async (t) => {
  const { provider, context, upWith } = setUp(t);
  const { forwards } = (await upWith('')).lab.state;
  await pause({}, context());
  t.deepEqual((await upWith('')).lab.state.forwards, forwards);
  await pause({}, context());
  await halt({}, context());
  t.deepEqual(provider.calls, ['start', 'pause', 'resume', 'start', 'pause', 'resume', 'halt']);
});

test.serial('a lab that was paused when the computer restarted is halted', async (t) => {
  const { provider, context, upWith } = setUp(t);
  const { lab } = await upWith('workers: 0');
  await pause({}, context());
  provider.stop();
  t.deepEqual(await lab.status(), { cp1: 'stopped' });
  for (const use of [resume, pause]) await t.throwsAsync(use({}, context()), { message: 'mine is not running.' });
});

test.serial('a snapshot with memory boots nothing, and one without is taken if the memory is refused', async (t) => {
  const { providers, context, upWith } = setUp(t);
  const provider = providers.qemu;
  const { lab } = await upWith('workers: 0', { flags: { provider: 'qemu' } });
  provider.savesWhilePaused = async () => true;
  const save = (name) => changeSnapshot({ action: 'save', name }, context());
  await save('first');
  t.deepEqual(provider.calls.splice(0), ['start', 'pause', 'save', 'resume']);

  const saveDisks = provider.snapshots.save;
  provider.snapshots.save = (machines, id, isPaused) =>
    isPaused ? Promise.reject(new Error('the processor is not migratable')) : saveDisks(machines, id);
  await save('second');
  t.deepEqual(provider.calls, ['pause', 'delete', 'resume', 'halt', 'save', 'start']);

  provider.snapshots.save = () => Promise.reject(new Error('the disk is full'));
  await t.throwsAsync(save('third'), { message: /the disk is full/ });
  t.deepEqual(await lab.status(), { cp1: 'running' });
});

test.serial('containers are only paused for a snapshot, even if it fails', async (t) => {
  const { provider, context, upWith } = setUp(t);
  await upWith('workers: 0');
  provider.savesWhilePaused = async () => true;
  provider.snapshots.save = () => Promise.reject(new Error('the disk is full'));
  await t.throwsAsync(changeSnapshot({ action: 'save', name: 'first' }, context()), { message: /the disk is full/ });
  t.deepEqual(provider.calls, ['start', 'pause', 'delete', 'resume']);
});
