import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { createContext } from '../../../dist/app/actions/context.js';
import { labStatus, listLabs } from '../../../dist/app/actions/status.js';
import { hostLacks } from '../../../dist/util/errors.js';
import { setUp } from './test-provider.js';

// They share LAB_HOME and the providers.
const test = ava.serial;
const failing = (detail) => async () => [{ id: 'tool', status: 'fail', detail, fix: 'Install it.' }];

test('up creates a lab and starts its nodes', async (t) => {
  const { upWith, context, asked } = setUp(t);
  const { lab, checks } = await upWith('workers: 1');
  t.like(lab.state, { provider: 'container', source: 'upstream', offline: false });
  t.deepEqual([...new Set(checks.map(({ status }) => status))], ['skipped']);
  t.deepEqual((await labStatus({}, context())).states, { cp1: 'running', w1: 'running' });
  t.like((await listLabs(context()))[0], { name: 'mine', state: 'running' });
  t.deepEqual(asked, []);
});

test('a host that fails a check gets no lab and no machine', async (t) => {
  const { upWith, provider, home } = setUp(t);
  provider.doctor = failing('a tool is missing');
  const { exitCode, advice } = await t.throwsAsync(upWith(''));
  t.deepEqual([exitCode, advice], [3, ['a tool is missing. Install it.']]);
  t.deepEqual(provider.calls, []);
  t.deepEqual(await readdir(path.join(home, 'labs')).catch(() => []), []);
});

test('up uses the first provider that works, and says so', async (t) => {
  const { upWith, providers, said } = setUp(t);
  providers.virtualbox.doctor = failing('VirtualBox is missing');
  const { lab } = await upWith('workers: 0', { defaults: {} });
  t.is(lab.plan.provider, 'libvirt');
  t.regex(said[0], /^Using the libvirt provider/);
});

test('if no provider works, up gives the reason for each', async (t) => {
  const { upWith, providers } = setUp(t);
  for (const provider of Object.values(providers)) provider.doctor = failing('no tool');
  const { advice } = await t.throwsAsync(upWith('', { defaults: {} }));
  t.deepEqual(
    advice,
    ['virtualbox', 'libvirt', 'qemu', 'container'].map((name) => `${name}: no tool. Install it.`),
  );
});

test('an existing lab ignores a variable for another provider, and refuses a flag', async (t) => {
  const { upWith } = setUp(t);
  await upWith('workers: 0');
  t.is((await upWith('workers: 0', { defaults: { provider: 'libvirt' } })).lab.plan.provider, 'container');
  const { exitCode, advice } = await t.throwsAsync(upWith('workers: 0', { flags: { provider: 'libvirt' } }));
  t.deepEqual([exitCode, advice[0]], [2, 'provider: it has container, not libvirt']);
});

test('up with no name uses the only lab', async (t) => {
  const { upWith } = setUp(t);
  await upWith('workers: 0', { name: 'other' });
  t.is((await upWith('', { lab: undefined })).lab.name, 'other');
});

test('a worker is added without a question, and deleted only with consent', async (t) => {
  const { upWith, provider, asked } = setUp(t);
  await upWith('workers: 0');
  t.deepEqual(await (await upWith('workers: 1')).lab.status(), { cp1: 'running', w1: 'running' });
  t.deepEqual(asked, []);

  provider.calls.length = 0;
  await t.throwsAsync(upWith('workers: 0', {}, createContext()), { message: /This deletes w1 from mine/ });
  t.deepEqual(provider.calls, []);
  t.is((await upWith('workers: 0')).lab.plan.nodes.length, 1);
  t.deepEqual(provider.calls, ['start', 'halt', 'remove w1', 'start']);
});

test("the context's timeout scale reaches the provider, and is not stored", async (t) => {
  const { upWith, provider, context } = setUp(t);
  const { start } = provider;
  const scales = [];
  provider.start = (machines) => {
    scales.push(machines.timeoutScale);
    return start(machines);
  };
  for (const timeoutScale of [7, 3, undefined]) await upWith('workers: 0', {}, context({ timeoutScale }));
  t.deepEqual(scales, [7, 3, 1]);
});

test('an aborted context creates nothing', async (t) => {
  const { upWith, provider, context, home } = setUp(t);
  await t.throwsAsync(upWith('', {}, context({ signal: AbortSignal.abort(new Error('stop')) })), { message: 'stop' });
  t.deepEqual(provider.calls, []);
  t.false(existsSync(path.join(home, 'labs/mine')));
});

test('after an abort, no further step starts', async (t) => {
  const { upWith, provider, context } = setUp(t);
  const controller = new AbortController();
  provider.start = async (_machines, progress) => {
    await progress.step('First', async () => controller.abort(new Error('stop')));
    await progress.step('Second', async () => t.fail());
  };
  await t.throwsAsync(upWith('workers: 0', {}, context({ signal: controller.signal })), { message: 'stop' });
});

test('a failed step keeps the lab, and its error names the log', async (t) => {
  const { upWith, provider, context, home } = setUp(t);
  provider.start = () => Promise.reject(hostLacks('No disk.'));
  const logs = [];
  const { advice } = await t.throwsAsync(upWith('workers: 0', {}, context({ logTo: (file) => logs.push(file) })));
  t.deepEqual(logs, [path.join(home, 'labs/mine/lab.log')]);
  t.deepEqual(advice, [
    'The lab is kept, so that you can inspect it. To continue, run `lab up mine`.',
    `Full log: ${logs[0]}`,
  ]);
});
