import test from 'ava';
import { mapConcurrently, pauseMs } from '../../dist/util/wait.js';

test('the pause between polls grows faster than the timeout scale', (t) => {
  t.is(pauseMs(250, 1), 250);
  t.is(pauseMs(250, 0.2), 250);
  for (const timeoutScale of [2, 10, 20]) t.true(pauseMs(250, timeoutScale) > 250 * timeoutScale);
});

test('mapConcurrently limits the concurrency and keeps the order', async (t) => {
  let [running, peak] = [0, 0];
  const results = await mapConcurrently(2, [3, 1, 2, 1], async (ticks) => {
    peak = Math.max(peak, ++running);
    for (let tick = 0; tick < ticks; tick++) await new Promise(setImmediate);
    running--;
    return ticks;
  });
  t.deepEqual([results, peak], [[3, 1, 2, 1], 2]);
});

test('after a failure no more items start, and started items finish before the error', async (t) => {
  const events = [];
  const work = async (item) => {
    events.push(`start ${item}`);
    if (item === 'bad') throw new Error('failed');
    await new Promise(setImmediate);
    events.push(`finish ${item}`);
  };
  await t.throwsAsync(mapConcurrently(2, ['bad', 'slow', 'late'], work), { message: 'failed' });
  t.deepEqual(events, ['start bad', 'start slow', 'finish slow']);
});
