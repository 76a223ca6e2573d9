import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { breakSeats } from '../../../../dist/app/actions/seat-exercises.js';
import { runSeatJob } from '../../../../dist/app/actions/seat-jobs.js';
import { Lab } from '../../../../dist/cluster/lab/lab.js';
import { withLabLock } from '../../../../dist/cluster/lab/state.js';
import { changeRecord, currentAttempt, readRecord } from '../../../../dist/teaching/class/record.js';
import { rememberJob, unfinishedJob } from '../../../../dist/teaching/class/seat-notes.js';
import { writeExercise } from '../../../../dist/teaching/scenarios/exercise.js';
import { findScenario } from '../../../../dist/teaching/scenarios/library.js';
import { classClient, until } from '../../../helpers/class-client.js';
import { stagedClass } from '../../../helpers/staged-class.js';
import { deferred } from '../../../helpers/staged-lab.js';

const test = ava.serial;
const START = { kind: 'start', exercise: 'out-of-the-pod', mayRemoveWork: true };

async function inClass(t, names) {
  const room = await (await stagedClass(t, names)).serve();
  const student = classClient(room.url, room.codes[0], 'seats/seat-01');
  const teacher = classClient(room.url, room.teacher, 'teacher');
  const page = await student.page();
  const click = async (name) => {
    await page.shows('buttons', new RegExp(`id="${name}"(?![^>]*aria-disabled)`));
    t.is(await student.post(name), 202);
  };
  return { room, student, teacher, page, click, seat: room.seating.seats[0] };
}

test('before the repair, nothing that a student gets names the fault, a later hint or an error', async (t) => {
  const { room, student, page, click, seat } = await inClass(t);
  const scenario = await findScenario('ip-forward-off');
  // The id of this exercise is the scenario's own.
  await room.stage(seat, { kind: 'start', exercise: scenario.id });
  await page.shows('lesson', /Find the fault[\s\S]*Since we hardened w1/);
  await click('hint');
  await page.shows('hints', /must leave through another/);
  t.is(currentAttempt(await readRecord(seat.lab)).hints, 1);

  const { run } = room;
  const failing = deferred();
  room.run = async (_seat, _job, note) => {
    note('Reset w1 (kubeadm reset)');
    await failing.promise;
    return { error: 'On w1, this script failed: $ sysctl net.ipv4.ip_forward=0' };
  };
  await click('reset');
  await page.shows('status', /few minutes/);
  failing.resolve();
  await page.shows('status', /That did not work/);
  const shell = await (await fetch(new URL('page', room.url), { headers: { authorization: room.codes[0] } })).text();
  t.regex(shell, /Student One/);
  t.notRegex(page.received + shell, /ip.forward|sysctl|hardening|kubeadm|cannot reach anything outside|Student Two/);
  t.is(await student.post('next'), 409);

  Object.assign(room, { run, isRepaired: true });
  await click('grade');
  await page.shows('status', /Repaired[\s\S]*hardening guides turn routing off/);
});

test('a fault that is only half made is not shown, and cannot be graded', async (t) => {
  const { room, student, page, seat } = await inClass(t);
  await room.stage(seat, { ...START, kind: 'read' });
  const { id, files } = await findScenario('ip-forward-off');
  const faults = [{ id, files, target: 'w1', hintsGiven: 0 }];
  await writeExercise(await Lab.open(seat.lab), { faults, healthy: {}, isRepaired: false, startedTasks: [] });
  t.is(await student.post('grade'), 409);
  await page.shows('status', /Your teacher starts the exercise/);
});

test("at the teacher's pace a student cannot go on, and at their own they can", async (t) => {
  const { room, student, teacher, page, click } = await inClass(t);
  t.is(await student.post('next'), 409);
  t.is(await teacher.post('pace?pace=own'), 200);
  await click('next');
  await page.shows('lesson', /Exercise 1 of 8[\s\S]*Try these commands/);
  await click('start');
  await click('grade');
  await page.shows('status', /Not repaired yet \(grade 1\)[\s\S]*a pod reaches a pod/);
  t.is(await student.post('next'), 409);
  room.isRepaired = true;
  await click('grade');
  await click('next');
  await page.shows('lesson', /Exercise 2 of 8/);
  t.notRegex(page.parts.status, /Repaired/);
  t.regex(await (await teacher.request('GET', 'grades.csv')).text(), /"Student One",.*"repaired","reading"/);

  await teacher.post('pace?pace=teacher');
  t.is(await student.post('start'), 409);
});

test("a student's own work is removed only after they agree", async (t) => {
  const { room, student, teacher, page, click } = await inClass(t);
  await teacher.post('pace?pace=own');
  room.run = async (seat, job) => (job.mayRemoveWork ? room.stage(seat, job) : { loss: '/home/lab/<b>.txt on w1' });
  t.is(await student.post('agree'), 409);
  await click('next');
  await page.shows('status', /This removes \/home\/lab\/&lt;b&gt;.txt on w1/);
  await click('agree');
  await page.shows('lesson', /Exercise 1 of 8/);
});

test('restores take turns, a grade does not wait for them, and a busy seat takes no second job', async (t) => {
  const { room, student, teacher, page, click, seat } = await inClass(t, ['One', 'Two', 'Three']);
  await room.stage(seat, START);
  const { run } = room;
  const restore = deferred();
  room.run = (one, job) => (job.kind === 'reset' ? restore.promise : run(one, job));
  for (const name of ['seat-02', 'seat-03']) t.is(await teacher.post(`reset?seat=${name}`), 202);
  t.is(await teacher.post('reset?seat=seat-03'), 409);
  await click('grade');
  await page.shows('status', /Not repaired/);
  await click('reset');
  await page.shows('status', /in the queue/);
  t.is(await student.post('grade'), 409);
  t.deepEqual(room.jobs, ['seat-02 reset', 'seat-01 grade']);
  restore.resolve({});
  await page.shows('buttons', /Grade/);

  await withLabLock(seat.lab, room.context.progress, async () => {
    await writeFile(path.join(room.home, 'locks/seat-01.holder'), '`lab class` (process 1)');
    t.is(await student.post('grade'), 409);
    await page.shows('notice', /Your teacher is working on your seat/);
  });
});

test('a new server has the same links and records, and finishes what the old one had started', async (t) => {
  const { room, teacher, seat } = await inClass(t);
  const { run, codes } = room;
  room.run = () => new Promise(() => {});
  t.is(await teacher.post('start?exercise=mystery'), 202);
  await until(() => room.jobs.length === 1);
  room.stop();

  room.run = run;
  await room.serve();
  t.deepEqual(room.codes, codes);
  const page = await classClient(room.url, codes[1], 'seats/seat-02').page();
  await page.shows('lesson', /Find an unknown fault[\s\S]*A user writes/);
  t.deepEqual(room.jobs, ['seat-01 start', 'seat-01 start', 'seat-02 start']);
  t.is(await unfinishedJob(seat), undefined);
});

test('a job is not finished later if it is old, or if the command line has started an exercise since', async (t) => {
  const { home, seating, context } = await stagedClass(t, ['One']);
  const [seat] = seating.seats;
  await writeFile(path.join(home, 'labs/seat-01/job.json'), JSON.stringify({ asked: Date.now() - 7e6, job: START }));
  t.is(await unfinishedJob(seat), undefined);
  await rememberJob(seat, START);
  t.deepEqual(await unfinishedJob(seat), START);
  // It cannot run in this lab, so it stops before it needs a cluster.
  await breakSeats({ exercise: 'calico-wrong-interface', yes: true }, context);
  t.is(await unfinishedJob(seat), undefined);
  t.regex((await runSeatJob(seat, { kind: 'grade' }, () => {}, context)).error, /No scenario has been applied/);
});

test('the teacher sees who is stuck, and a damaged seat stops no other', async (t) => {
  const { room, teacher, page, seat } = await inClass(t, ['One', 'Two', 'Three', 'Four']);
  for (const one of room.seating.seats) await room.stage(one, START);
  const broken = new Date(Date.now() - 20 * 60_000).toISOString();
  await changeRecord(seat.lab, (record) => Object.assign(currentAttempt(record), { broken, hints: 2 }));
  await changeRecord('seat-02', (record) => Object.assign(currentAttempt(record), { grades: 3 }));
  await writeFile(path.join(room.home, 'labs/seat-04/state.json'), '{');
  const overview = await teacher.page();
  await overview.shows('summary', /4 seats: 1 failed, 2 stuck, 1 working[\s\S]*One and Two/);
  const rows = overview.parts.seats.split('<tr id').map((row) => row.replace(/<[^>]+>|\s+/g, ' ').replace(/ +/g, ' '));
  t.regex(rows[1], /One 2. How a packet leaves its pod stuck 20 2 hints/);
  t.regex(rows[2], /Two \(away\).* not yet \(3 grades\)/);
  t.regex(rows[4], /is damaged/);
  await page.shows('lesson', /hardened/);
});
