import { setImmediate as idle } from 'node:timers/promises';
import test from 'ava';
import { runSteps } from '../../../dist/cluster/steps/scheduler.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { planOf } from '../../helpers/plans.js';

const plan = planOf('workers: 2');

function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** Three nodes that keep their marks between runs. `started` lists "STEP NODE" as each starts. */
function cluster() {
  const marks = { cp1: [], w1: [], w2: [] };
  const [started, shown] = [[], []];
  const step = (id, { on = Object.keys(marks), work, ...options } = {}) => ({
    id,
    title: id,
    appliesTo: ({ name }) => on.includes(name),
    async run(context) {
      started.push(`${id} ${context.node.name}${context.isRetry ? ' (retry)' : ''}`);
      await work?.(context.node.name);
    },
    ...options,
  });
  const run = (steps, boot = () => {}) => {
    const of = async ({ name }) => {
      await boot(name);
      const remote = { run: async (script) => marks[name].push(script.split('/').at(-1)) };
      return { remote, marks: [...marks[name]] };
    };
    const progress = {
      step(title, work) {
        shown.push(title);
        return silentProgress.step(title, work);
      },
    };
    return runSteps(steps, { shared: { plan }, booting: { of, all: Promise.resolve() }, progress });
  };
  return { marks, started, shown, step, run };
}

const failOn = (node) => (name) => (name === node ? Promise.reject(new Error(`${node} failed`)) : undefined);

test('each node runs its steps in order, and does not wait for other nodes', async (t) => {
  const { started, step, run } = cluster();
  const { open, opened } = gate();
  const running = run([step('a', { work: (name) => name === 'cp1' && opened }), step('b')]);
  await idle();
  t.deepEqual(started.splice(0), ['a cp1', 'a w1', 'a w2', 'b w1', 'b w2']);
  open();
  t.true(await running);
  t.deepEqual(started, ['b cp1']);
});

test('a node starts when it has booted, while others still boot', async (t) => {
  const { started, step, run } = cluster();
  const { open, opened } = gate();
  const running = run([step('a')], (name) => name === 'w1' && opened);
  await idle();
  t.deepEqual(started.splice(0), ['a cp1', 'a w2']);
  open();
  await running;
  t.deepEqual(started, ['a w1']);
});

test('a step waits until its dependency has finished on every node', async (t) => {
  const { started, step, run } = cluster();
  const { open, opened } = gate();
  const first = step('a', { on: ['cp1', 'w1'], work: (name) => name === 'w1' && opened });
  const running = run([first, step('b', { on: ['cp1', 'w2'], after: first })]);
  await idle();
  t.deepEqual(started.splice(0), ['a cp1', 'a w1']);
  open();
  await running;
  t.deepEqual(started.sort(), ['b cp1', 'b w2']);
});

test('nodes that must run a step one at a time do not delay the others', async (t) => {
  const { started, step, run } = cluster();
  const { open, opened } = gate();
  const running = run([step('a', { oneAtATime: ({ name }) => name !== 'w2', work: () => opened })]);
  await idle();
  t.deepEqual(started.splice(0), ['a cp1', 'a w2']);
  open();
  await running;
  t.deepEqual(started, ['a w1']);
});

test('a finished step is skipped, and is not shown', async (t) => {
  const { marks, started, shown, step, run } = cluster();
  const steps = [step('a'), step('b')];
  for (const own of Object.values(marks)) own.push('a.done');
  marks.w1.push('b.done');
  t.true(await run(steps));
  t.deepEqual([started.splice(0).sort(), shown.splice(0)], [['b cp1', 'b w2'], ['b']]);
  t.false(await run(steps));
  t.deepEqual([started, shown], [[], []]);
});

test('an interrupted step runs again as a retry, only where it did not finish', async (t) => {
  const { marks, started, step, run } = cluster();
  await t.throwsAsync(run([step('a', { needsRetryFlag: true, work: failOn('w1') })]), { message: 'w1 failed' });
  t.deepEqual([started.splice(0), marks.w1], [['a cp1', 'a w1', 'a w2'], ['a.begun']]);
  await run([step('a', { needsRetryFlag: true })]);
  t.deepEqual(started, ['a w1 (retry)']);
  t.true(marks.w1.includes('a.done'));
});

test('a failure stops what depends on it, and is reported after the other work has finished', async (t) => {
  const { marks, step, run } = cluster();
  const first = step('a', { work: failOn('cp1') });
  const steps = [first, step('b', { work: () => idle() }), step('c', { on: ['w1'], after: first })];
  await t.throwsAsync(run(steps), { message: 'cp1 failed' });
  t.deepEqual(marks, { cp1: [], w1: ['a.done', 'b.done'], w2: ['a.done', 'b.done'] });
});
