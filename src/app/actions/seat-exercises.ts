// Starts, grades and resets the exercises on the seats.

import { withConnections } from '../../cluster/lab/connections.js';
import { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import { assignmentsOf, type Course, type Lesson, lessonFor, parseCourse } from '../../teaching/class/course.js';
import { drawAssignment } from '../../teaching/class/draw.js';
import { lessonHeading, showBriefing, showPosts } from '../../teaching/class/lesson-text.js';
import { type ClassRecord, currentAttempt, newRecord, readRecord, writeRecord } from '../../teaching/class/record.js';
import { forgetJob, writeBriefing } from '../../teaching/class/seat-notes.js';
import { requireSeating, type Seat, type Seating, seatsNamed } from '../../teaching/class/seating.js';
import type { Student } from '../../teaching/class/student.js';
import { openToStudents } from '../../teaching/class/student-key.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { readExercise } from '../../teaching/scenarios/exercise.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { count, indent, listOf } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import type { Context } from './context.js';
import { briefingOn, gradeLab } from './exercise.js';
import { assignLesson, brief, makeHealthy, type RestoreGuard, setCurrentLesson, workAtRisk } from './lesson.js';
import { onSeats, type SeatChoice, type SeatOutcome, type SeatReport } from './on-seats.js';

const SEATS_READ_AT_ONCE = 8;

const AGREED: RestoreGuard = async () => {};

interface LessonOptions {
  /** By default, the seat is restored whatever it has. */
  guard?: RestoreGuard;
  mustRestore?: boolean;
  /** Leaves the cluster healthy, so that the student can try the lesson's commands. */
  isReadingOnly?: boolean;
}

/** `yes` agrees to every restore in advance, so the seats are not searched for work. */
export async function breakSeats(
  options: SeatChoice & { exercise: string; yes?: boolean },
  context: Context,
): Promise<SeatReport[]> {
  const seating = await requireSeating();
  const lesson = await lessonFor(parseCourse(seating.course), options.exercise);
  const seats = seatsNamed(seating, options.seat);
  const guard = options.yes ? AGREED : await askBeforeBreak(seats, context);
  return onSeats('Break', seats, options, context, async (seat, seatContext) => {
    await forgetJob(seat);
    return openLesson(seating, seat, lesson, { guard }, seatContext);
  });
}

export async function gradeSeats(options: SeatChoice, context: Context): Promise<SeatReport[]> {
  return onSeats('Grade', seatsNamed(await requireSeating(), options.seat), options, context, gradeSeat);
}

export async function resetSeats(options: SeatChoice & { healthy?: boolean }, context: Context): Promise<SeatReport[]> {
  const seating = await requireSeating();
  const seats = seatsNamed(seating, options.seat);
  const which = seats.length > 4 ? count(seats.length, 'seat') : listOf(seats.map(({ lab }) => lab));
  await context.consent(
    `This restores ${which}, and removes the students' files, objects and repairs. No copy is kept.`,
  );
  return onSeats('Reset', seats, options, context, async (seat, seatContext) => {
    await forgetJob(seat);
    return (options.healthy ? restoreSeat : resetSeat)(seating, seat, seatContext);
  });
}

/** Restores a seat, and brings it to where its student is in the course. Hold the seat's lock. */
export async function resetSeat(seating: Seating, seat: Seat, context: Context): Promise<SeatOutcome> {
  const record = await readRecord(seat.lab);
  const attempt = record && currentAttempt(record);
  if (!attempt) return restoreSeat(seating, seat, context);
  const lesson = await lessonFor(parseCourse(seating.course), attempt.exercise);
  return openLesson(seating, seat, lesson, { mustRestore: true, isReadingOnly: !attempt.broken }, context);
}

/** Hold the seat's lock. */
export async function openLesson(
  seating: Seating,
  seat: Seat,
  lesson: Lesson,
  { guard = AGREED, mustRestore, isReadingOnly }: LessonOptions,
  context: Context,
): Promise<SeatOutcome> {
  const lab = await openSeat(seat, context);
  const [course, record] = [parseCourse(seating.course), await recordOf(seating, seat)];
  // This throws before the restore if the exercise cannot run on this seat.
  const { assignment } = drawAssignment(
    lesson,
    await assignmentsOf(course, lesson),
    lab.plan,
    record.result.student.id,
  );
  await makeHealthy(lab, guard, context, { mustRestore, next: [assignment] });
  await openToStudents(lab, seating, seat);
  const started = { course, record: await setCurrentLesson(record, lesson, lab) };
  const attempt = isReadingOnly
    ? undefined
    : currentAttempt(await assignLesson(lab, started, lesson, { ...context, consent: () => guard(lab) }));
  await publishLesson(lab, seat, course, lesson, context);
  if (!attempt) return { ok: true, detail: 'passes its checks' };
  return { ok: true, detail: `${attempt.scenario}${attempt.node ? ` on ${attempt.node}` : ''}` };
}

export async function openSeat({ lab }: Seat, context: Context): Promise<Lab> {
  if (!labExists(lab)) throw hostLacks(`${lab} has not been created.`, 'Run `lab class up` to create it.');
  return Lab.open(lab, context);
}

export function recordOf({ course }: Seating, { lab, students }: Seat): Promise<ClassRecord> {
  return writeRecord(
    lab,
    async () => (await readRecord(lab)) ?? newRecord(lab, parseCourse(course), students[0] as Student),
  );
}

async function restoreSeat(seating: Seating, seat: Seat, context: Context): Promise<SeatOutcome> {
  const lab = await openSeat(seat, context);
  await makeHealthy(lab, AGREED, context, { mustRestore: true });
  await openToStudents(lab, seating, seat);
  return { ok: true, detail: 'passes its checks' };
}

/** For the student's page, and as exercise.txt for a student with ssh. */
async function publishLesson(lab: Lab, seat: Seat, course: Course, lesson: Lesson, context: Context): Promise<void> {
  const [{ goal, commands }, exercise] = await Promise.all([brief(lab, lesson), briefingOn(lab)]);
  // Students on seats do not have the lab command.
  const briefing = { goal, commands: commands.filter(({ on }) => on !== 'host') };
  await writeBriefing(seat, lesson.id, briefing);
  const posts = exercise?.isRepaired === false ? [showPosts(lesson, exercise.posts)] : [];
  const input = `${[lessonHeading(course, lesson), showBriefing(briefing), ...posts].join('\n\n')}\n`;
  const { user, nodes } = lab.plan;
  const install = `install -o ${user} -m 644 <(cat) ~${user}/exercise.txt`;
  await withConnections(lab, context.progress.log, async (connections) =>
    (await connections.to(nodes[0].name)).run(install, { input }),
  );
}

/**
 * Asks once for all seats, before any of them changes. The guard that it returns stops the restore of any
 * other seat that has work in it.
 */
async function askBeforeBreak(seats: Seat[], context: Context): Promise<RestoreGuard> {
  // A seat that cannot be opened fails later, with its own error.
  const read = async (seat: Seat) => ({
    name: seat.lab,
    loss: await lossOnBreak(seat, context).catch(() => undefined),
  });
  const readAll = () => mapConcurrently(SEATS_READ_AT_ONCE, seats, read);
  const losses = (await context.progress.step('Look for work on the seats', readAll)).filter(({ loss }) => loss);
  if (losses.length > 0) {
    const lines = indent(losses.map(({ name, loss }) => `${name}: ${loss}`).join('\n'), 2);
    await context.consent(
      `A new exercise restores ${count(losses.length, 'seat')}, and removes this work:\n${lines}\nNo copy is kept. An open exercise counts as skipped. To record the repairs, run \`lab class grade\` first.`,
    );
  }
  return async (lab) => {
    const work = losses.some(({ name }) => name === lab.name) ? undefined : await workAtRisk(lab);
    if (work) throw badInput(`${lab.name} must be restored, which removes ${work}.`, 'To agree, add --yes.');
  };
}

async function lossOnBreak(seat: Seat, context: Context): Promise<string | undefined> {
  const lab = await openSeat(seat, context);
  if (!(await readExercise(lab))) return undefined;
  const record = await openRecordOf(lab);
  const attempt = record && currentAttempt(record);
  const repair = attempt && `the repair of ${attempt.exercise} (${attempt.grades > 0 ? 'still open' : 'not graded'})`;
  return [repair, await workAtRisk(lab)].filter(Boolean).join('; ');
}

async function gradeSeat(seat: Seat, context: Context): Promise<SeatOutcome> {
  const record = await readRecord(seat.lab);
  const outcome = record && currentAttempt(record)?.outcome;
  if (outcome === 'repaired') return { ok: true, detail: 'repaired' };
  if (outcome === 'fixed') return { ok: false, detail: 'repaired by `lab fix`' };
  const { verdict } = await gradeLab(await openSeat(seat, context), context);
  if (verdict === 'repaired') return { ok: true, detail: 'repaired' };
  if (verdict === 'unknown')
    return { ok: false, isUnknown: true, detail: 'some checks could not run, so nothing was recorded; grade again' };
  const graded = await readRecord(seat.lab);
  const { isShortcut, obstacle } = (graded && currentAttempt(graded)) ?? {};
  return { ok: false, detail: `${isShortcut ? 'false repair: ' : ''}${obstacle ?? 'not repaired'}` };
}
