import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { enrol, planEnrolment } from '../../../dist/app/actions/course-progress.js';
import { changeRecord, readRecord } from '../../../dist/teaching/class/record.js';
import { tallyGrade } from '../../../dist/teaching/class/tally.js';
import { writeExercise } from '../../../dist/teaching/scenarios/exercise.js';
import { writeAtomic } from '../../../dist/util/files.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { checkout, labCommand } from '../../helpers/command.js';

// Some of these set LAB_HOME for this process.
const test = ava.serial;
const fixture = (name) => readFileSync(path.join(checkout, 'test/fixtures/class', name), 'utf8');
const stored = fixture('record-1.json');
const KEY = 'own.course-1';

async function studentWith(record) {
  const lab = labCommand();
  process.env.LAB_HOME = lab.home;
  await writeAtomic(path.join(lab.home, `class/records/${KEY}.json`), record);
  await writeAtomic(path.join(lab.folder, 'course (2).yaml'), JSON.parse(stored).course.text);
  return lab;
}

async function start(enrolment) {
  return enrol(await planEnrolment(enrolment), enrolment, silentProgress);
}

test('a record of format 1 opens, and is handed in complete', async (t) => {
  const lab = await studentWith(stored);
  t.like(await lab.json(['class', 'status']), {
    current: 'two',
    exercises: [{ state: 'skipped' }, { state: 'reading' }],
  });
  const { file } = await lab.json(['class', 'hand-in']);
  const { written: _, ...result } = JSON.parse(stored).result;
  t.like(JSON.parse(await readFile(path.join(lab.folder, file), 'utf8')), result);
});

test("hand-in replaces its own file, and not the student's", async (t) => {
  const lab = await studentWith(stored);
  for (const _ of [1, 2]) t.like(await lab(['class', 'hand-in', '--out', 'a.json']), { exitCode: 0 });
  await writeAtomic(path.join(lab.folder, 'essay.txt'), 'mine');
  t.like(await lab(['class', 'hand-in', '--out', 'essay.txt']), { exitCode: 2 });
  t.is(await readFile(path.join(lab.folder, 'essay.txt'), 'utf8'), 'mine');
});

test('a damaged or newer record is reported, and is not treated as a missing course', async (t) => {
  for (const [record, message] of [
    [stored.slice(0, 300), /own.course-1.json is damaged[\s\S]*--over/],
    [stored.replace('"version": 1', '"version": 2'), /newer release of lab[\s\S]*Update lab/],
  ]) {
    const lab = await studentWith(record);
    for (const command of [['status'], ['start', '--student', 's1']]) {
      const { exitCode, stderr } = await lab(['class', ...command]);
      t.regex(stderr, message);
      t.is(exitCode, 3);
    }
  }
});

test('--over archives a damaged record', async (t) => {
  const lab = await studentWith('{');
  const course = path.join(lab.folder, 'course (1).yaml');
  await writeAtomic(course, JSON.parse(stored).course.text);
  await start({ course, student: 's1', over: true });
  t.deepEqual((await readRecord(KEY)).result.attempts, []);
  t.is((await readdir(path.join(lab.home, 'class/records'))).length, 2);
});

test('a course that is downloaded again keeps the progress', async (t) => {
  const lab = await studentWith(stored);
  const { record } = await start({ course: path.join(lab.folder, 'course (2).yaml') });
  t.like(record, { key: KEY, current: 'two', result: { course: { id: 'course-1' } } });
  t.like((await start({})).record, { key: KEY, current: 'two' });
});

test('enrolling keeps what another command has recorded meanwhile', async (t) => {
  await studentWith(stored);
  const planned = await planEnrolment({});
  const hint = () => changeRecord(KEY, ({ result }) => result.attempts[1].hints++);
  await Promise.all([hint(), enrol(planned, {}, silentProgress), hint()]);
  t.is((await readRecord(KEY)).result.attempts[1].hints, 2);
});

test('unknown checks do not count as a grade', async (t) => {
  const { folder } = await studentWith(stored);
  const lab = { name: 'vxlan-3node', dir: folder };
  const faults = [{ id: 'coredns-loop', files: {}, target: 'w1', hintsGiven: 0 }];
  await writeExercise(lab, { faults, healthy: {}, isRepaired: false });
  await changeRecord(KEY, ({ result }) =>
    Object.assign(result.attempts[1], { outcome: 'open', scenario: 'coredns-loop' }),
  );
  const attempt = async () => (await readRecord(KEY)).result.attempts[1];
  const unknown = { id: 'pods-free', status: 'unknown', detail: 'no answer' };

  await tallyGrade(lab, [unknown], []);
  t.like(await attempt(), { outcome: 'open', grades: 0, obstacle: undefined, isShortcut: false });
  await tallyGrade(lab, [unknown, { id: 'dns', status: 'fail', detail: 'no names' }], []);
  t.like(await attempt(), { outcome: 'open', grades: 1, obstacle: 'no names', isShortcut: false });
});

test('seats of format 1 open, and keep their grades', async (t) => {
  const lab = labCommand();
  await writeAtomic(path.join(lab.home, 'class/seats.json'), fixture('seats-1.json'));
  await writeAtomic(path.join(lab.home, 'class/records/seat-01.json'), fixture('seat-record-1.json'));
  await writeAtomic(path.join(lab.folder, 'roster.csv'), 'OrgDefinedId,Last Name,First Name\n#1001,One,Student\n');
  for (const flags of [[], ['--roster', 'roster.csv']]) {
    t.like(await lab.json(['class', 'report', ...flags]), {
      gradedBy: 'teacher',
      students: [
        { name: 'Student One', repaired: 1, marks: [{ state: 'repaired' }, { state: 'not begun' }] },
        undefined,
      ],
    });
  }
});
