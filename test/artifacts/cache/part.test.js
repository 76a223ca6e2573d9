import { readFile, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { cachedPart, ensurePart } from '../../../dist/artifacts/cache/part.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { temporaryFolder } from '../../helpers/command.js';

process.env.LAB_CACHE = temporaryFolder();

function countingPart(key) {
  const part = {
    key,
    title: key,
    fills: 0,
    async fill(folder) {
      part.fills += 1;
      await writeFile(path.join(folder, 'file'), 'whole');
    },
  };
  return part;
}

test('two concurrent calls fill a part once', async (t) => {
  const part = countingPart('shared');
  const [first, second] = await Promise.all([ensurePart(part, silentProgress), ensurePart(part, silentProgress)]);
  t.deepEqual(first, second);
  t.is(part.fills, 1);
});

test('a part that was damaged is filled again, even at the same size', async (t) => {
  const part = countingPart('damaged');
  const file = path.join((await ensurePart(part, silentProgress)).folder, 'file');
  await writeFile(file, 'wrong');
  await utimes(file, 0, 0);
  await ensurePart(part, silentProgress);
  t.is(await readFile(file, 'utf8'), 'whole');
});

test('a part that fails half-way is not in the cache', async (t) => {
  const fill = (folder) => writeFile(path.join(folder, 'file'), 'half').then(() => Promise.reject(new Error('cut')));
  await t.throwsAsync(ensurePart({ key: 'cut', title: 'cut', fill }, silentProgress), { message: 'cut' });
  t.is(await cachedPart('cut'), undefined);
});

test('a part whose files were only touched is read once, and trusted from then on', async (t) => {
  const part = countingPart('copied');
  const file = path.join((await ensurePart(part, silentProgress)).folder, 'file');
  await utimes(file, 0, 0);
  t.truthy(await cachedPart('copied'));
  // Only reading the file again could show this.
  await writeFile(file, 'other');
  await utimes(file, 0, 0);
  t.truthy(await cachedPart('copied'));
});
