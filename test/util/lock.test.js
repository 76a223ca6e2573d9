import { mkdir, rmdir, utimes } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { execa } from 'execa';
import { withLock } from '../../dist/util/lock.js';
import { temporaryFolder } from '../helpers/command.js';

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
  const args = [new URL('../../dist/util/lock.js', import.meta.url).href, path.join(temporaryFolder(), 'demo')];
  const { failed, all } = await execa(process.execPath, ['--input-type=module', '-e', script, ...args], {
    reject: false,
    all: true,
  });
  t.true(failed);
  t.regex(all, /lost its lock/);
  t.notRegex(all, /went on/);
});

test("a killed holder's lock is taken", async (t) => {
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
