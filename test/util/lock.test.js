import { mkdir, readdir, rename, rmdir, utimes } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { execa } from 'execa';
import { isLocked, withLock } from '../../dist/util/lock.js';
import { temporaryFolder } from '../helpers/command.js';

const LOCK_MODULE = new URL('../../dist/util/lock.js', import.meta.url).href;
const LONG_AGO = new Date(2020, 0);

async function staleLock() {
  const name = path.join(temporaryFolder(), 'demo');
  await mkdir(`${name}.lock`);
  await utimes(`${name}.lock`, LONG_AGO, LONG_AGO);
  return name;
}

test('a process whose lock is taken over stops its work', async (t) => {
  const script = `import { utimes } from 'node:fs/promises';
    import { setTimeout as delay } from 'node:timers/promises';
    const [module, name] = process.argv.slice(1);
    await (await import(module)).withLock(name, () => {}, async () => {
      for (let round = 1; round < 100; round += 1) await utimes(name + '.lock', round, round).then(() => delay(200));
      console.log('went on');
    });`;
  const args = [LOCK_MODULE, path.join(temporaryFolder(), 'demo')];
  const { failed, all } = await execa(process.execPath, ['--input-type=module', '-e', script, ...args], {
    reject: false,
    all: true,
  });
  t.true(failed);
  t.regex(all, /lost its lock/);
  t.notRegex(all, /went on/);
});

async function killedHolder() {
  const name = path.join(temporaryFolder(), 'demo');
  const script = `const [module, name] = process.argv.slice(1);
    await (await import(module)).withLock(name, () => {}, async () => process.kill(process.pid, 'SIGKILL'));`;
  await execa(process.execPath, ['--input-type=module', '-e', script, LOCK_MODULE, name], { reject: false });
  return name;
}

test("a killed holder's lock is taken with no wait, and nothing is left of it", async (t) => {
  const name = await killedHolder();
  t.true(await isLocked(name));
  await withLock(name, t.fail, async () => {});
  t.deepEqual(await readdir(path.dirname(name)), []);
});

test("only one of many gets a killed holder's lock at a time", async (t) => {
  const name = await killedHolder();
  const events = [];
  const work = async () => events.push('in') && delay(20).then(() => events.push('out'));
  await Promise.all([1, 2, 3, 4].map(() => withLock(name, () => {}, work)));
  t.is(events.join(' '), 'in out in out in out in out');
});

test('a process id from another computer does not free a lock', async (t) => {
  const name = await killedHolder();
  const claim = (await readdir(path.dirname(name))).find((file) => /-\d+$/.test(file));
  await rename(path.join(name, '..', claim), path.join(name, '..', claim.replace(/\.\w+-/, '.elsewhere-')));
  const onWait = (holder) => t.regex(holder, /process \d+/) && rmdir(`${name}.lock`);
  await withLock(name, onWait, async () => {});
});

test('a stale lock is taken', async (t) => {
  t.is(await withLock(await staleLock(), t.fail, async () => 'done'), 'done');
});

test('a holder that wakes up with the computer keeps its lock', async (t) => {
  const name = await staleLock();
  const events = [];
  const onWait = () => {
    events.push('waits');
    rmdir(`${name}.lock`);
  };
  const second = withLock(name, onWait, async () => events.push('works'));
  // The holder's timer fires a moment after the other process has first looked.
  await delay(100);
  await utimes(`${name}.lock`, new Date(), new Date());
  await second;
  t.deepEqual(events, ['waits', 'works']);
});
