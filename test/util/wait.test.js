import test from 'ava';
import { limiter, pauseMs } from '../../dist/util/wait.js';

test('a slow host spends a smaller share of its time on being polled, and a usual one is not kept waiting', (t) => {
  t.is(pauseMs(250, 1), 250);
  t.is(pauseMs(250, 0.2), 250);
  for (const timeoutScale of [2, 10, 20]) t.true(pauseMs(250, timeoutScale) > 250 * timeoutScale);
});

test('a limiter keeps to its lanes, and a failure frees its lane', async (t) => {
  const inLane = limiter(2);
  let [now, most] = [0, 0];
  const work = async (number) => {
    most = Math.max(most, ++now);
    await new Promise(setImmediate);
    now--;
    if (number < 2) throw new Error('no');
    return number;
  };
  const outcomes = await Promise.all([0, 1, 2, 3, 4].map((number) => inLane(() => work(number)).catch(() => 'failed')));
  t.deepEqual([outcomes, most], [['failed', 'failed', 2, 3, 4], 2]);
});
