import test from 'ava';
import { Monitor } from '../../../dist/app/ui/monitor.js';
import { Session } from '../../../dist/app/ui/session.js';
import { hostLacks } from '../../../dist/util/errors.js';
import { deferred, EXERCISE, readingsOf, recorded, stagedLab } from '../../helpers/staged-lab.js';

const { healthy, broken, halted } = readingsOf();
const repaired = { ...healthy, exercise: { ...EXERCISE, repairedAt: 1 } };
const CELL = { from: 'w1', to: 'w2' };

/** Time passes only when the test says so, and the lab is read only on request. */
async function open(t, reading) {
  const clock = { now: 0 };
  const lab = stagedLab(reading, { now: () => clock.now, pauseMs: 1e9 });
  const session = new Session(lab.monitor, lab.actions);
  t.teardown(session.subscribe(() => {}));
  await lab.monitor.refresh();
  const states = () => [session.view().trace?.state, session.view().diagnosis?.state];
  const askBoth = (click = 1) => Promise.all([session.trace(click, CELL), session.diagnose(click)]);
  return { lab, session, clock, states, askBoth };
}

for (const [what, next, state] of [
  ['nothing changes', broken, 'current'],
  ['a hint is given', { ...broken, exercise: { ...EXERCISE, hintsLeft: 0 } }, 'current'],
  ['a command takes the lock', { ...broken, command: 'grade' }, 'current'],
  ['a cell changes', { ...broken, matrix: healthy.matrix }, 'old'],
  ['a device changes', { ...broken, picture: healthy.picture }, 'old'],
  ['the fault changes and the same cells fail', { ...broken, settings: 'other' }, 'old'],
  ['the exercise is repaired', repaired, undefined],
  ['the next exercise starts', { ...broken, exercise: { ...EXERCISE, posts: ['Another'] } }, undefined],
  ['the lab is halted', halted, undefined],
]) {
  test(`a trace and a finding are ${state ?? 'gone'} when ${what}`, async (t) => {
    const { lab, states, askBoth } = await open(t, broken);
    await askBoth();
    await lab.change(next);
    t.deepEqual(states(), [state, state]);
    await lab.change(broken);
    t.deepEqual(states(), [state, state], 'also when the lab looks as it did before');
  });
}

test('a reading that missed an answer makes results old only until the lab is seen to be the same', async (t) => {
  const { lab, states, askBoth } = await open(t, broken);
  await askBoth();
  for (const [after, state] of [
    [broken, 'current'],
    [{ ...broken, settings: 'restarted' }, 'old'],
  ]) {
    await lab.change({ ...broken, apiAnswers: false });
    t.deepEqual(states(), ['old', 'old']);
    await lab.change(after);
    t.deepEqual(states(), [state, state]);
  }
});

test('the last click wins, whichever request arrives or ends first', async (t) => {
  const { lab, session } = await open(t, broken);
  const slow = deferred();
  lab.actions.trace = async ({ to }) => (to === 'w2' ? slow.promise : recorded.connected);
  const first = session.trace(1, CELL);
  t.like(session.view().trace, { state: 'pending', cell: CELL });
  await session.trace(3, { from: 'w1', to: 'w1' });
  slow.resolve(recorded.loop);
  await Promise.all([first, session.trace(2, CELL)]);
  t.like(session.view().trace, { state: 'current', cell: { to: 'w1' }, value: { outcome: 'connected' } });
});

test('work that overlaps a change is done again, and counts once', async (t) => {
  const { lab, session } = await open(t, broken);
  const { diagnose } = lab.actions;
  lab.actions.diagnose = async () => {
    const diagnosis = await diagnose();
    lab.reading = healthy;
    await lab.monitor.refresh();
    return diagnosis;
  };
  await session.diagnose(1);
  t.is(session.view().diagnosis.state, 'current');
  t.deepEqual(session.view().diagnosis.value.findings, []);
  t.is(lab.diagnoses, 1);
});

test('a click just after a change that was not read yet gives a current result', async (t) => {
  const { lab, states, askBoth } = await open(t, healthy);
  lab.reading = broken;
  await askBoth();
  await lab.monitor.refresh();
  t.deepEqual(states(), ['current', 'current']);
});

test('in a lab that never stops changing, a result is old from the start', async (t) => {
  const { lab, session } = await open(t, broken);
  lab.actions.trace = async () => {
    await lab.change({ ...broken, settings: `${lab.reading.settings}.` });
    return recorded.loop;
  };
  await session.trace(1, CELL);
  t.is(session.view().trace.state, 'old');
});

test('an error is removed when the lab changes', async (t) => {
  const { lab, session } = await open(t, broken);
  lab.actions.trace = () => Promise.reject(hostLacks('w1 does not answer.', 'Start it.'));
  await session.trace(1, CELL);
  t.like(session.view().trace, { state: 'failed', error: 'w1 does not answer. Start it.' });
  await lab.change({ ...broken, matrix: healthy.matrix });
  t.is(session.view().trace, undefined);
});

test('"repaired" applies only to the state that was graded', async (t) => {
  const { lab, session } = await open(t, repaired);
  t.is(session.view().repair, 'current');
  await lab.change({ ...repaired, settings: 'other' });
  t.is(session.view().repair, 'old');
  await lab.change({ ...lab.reading, exercise: { ...EXERCISE, repairedAt: 2 } });
  t.is(session.view().repair, 'current');

  const openedLater = await open(t, { ...repaired, matrix: broken.matrix });
  t.is(openedLater.session.view().repair, 'old');
});

test('after a suspension, nothing is current until a new reading has started and ended', async (t) => {
  const { lab, session, clock, states, askBoth } = await open(t, broken);
  await askBoth();
  const underWay = deferred();
  const reading = lab.change(underWay.promise);
  await new Promise(setImmediate);
  clock.now += 10_000;
  t.false(session.view().isLive);
  underWay.resolve(broken);
  await reading;
  t.false(session.view().isLive);
  t.deepEqual(states(), ['old', 'old']);
  await lab.monitor.refresh();
  t.deepEqual(states(), ['current', 'current']);
});

test('a lab that takes too long to read is not live, even if the heartbeat continues', async (t) => {
  const { session, clock } = await open(t, healthy);
  const beatFor = (seconds) => {
    for (let second = 0; second < seconds; second++) {
      clock.now += 1000;
      session.subscribe(() => {})();
    }
  };
  beatFor(30);
  t.true(session.view().isLive);
  beatFor(1);
  t.false(session.view().isLive);
});

test('a result is old after ten minutes, since not every change is seen', async (t) => {
  const { lab, clock, states, askBoth } = await open(t, broken);
  await askBoth();
  for (; clock.now <= 600_000; clock.now += 5000) {
    t.deepEqual(states(), ['current', 'current']);
    await lab.monitor.refresh();
  }
  t.deepEqual(states(), ['old', 'old']);
});

test('pages share readings, and keep separate results', async (t) => {
  let reads = 0;
  const monitor = new Monitor(async () => ({ ...broken, command: String(++reads) }));
  const { actions } = stagedLab(broken);
  await monitor.refresh();
  const sessions = Array.from({ length: 30 }, () => new Session(monitor, actions));
  await Promise.all(sessions.slice(1).map((session) => session.trace(1, CELL)));
  t.is(reads, 2);
  t.deepEqual(
    sessions.map((session) => session.view().trace !== undefined),
    [false, ...Array(29).fill(true)],
  );
});

test('a reading that fails leaves nothing green', async (t) => {
  const { lab, session } = await open(t, healthy);
  await lab.change(Promise.reject(hostLacks('Cannot connect to libvirtd.')));
  const { power, error, matrix } = session.view().reading;
  t.deepEqual([power, error, matrix], ['unknown', 'Cannot connect to libvirtd.', {}]);
});
