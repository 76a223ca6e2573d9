// A class on one server: one lab for each seat.

import { allPassed } from '../../cluster/checks/index.js';
import { withConnections } from '../../cluster/lab/connections.js';
import { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import { labFileOf } from '../../config/labfile/index.js';
import { type Lesson, parseCourse, scenariosOf } from '../../teaching/class/course.js';
import { drawFault } from '../../teaching/class/draw.js';
import { type ClassRecord, currentAttempt, newRecord, readRecord, writeRecord } from '../../teaching/class/record.js';
import { closeSeatPorts, openSeatPorts } from '../../teaching/class/seat-ports.js';
import type { Seat, Seating } from '../../teaching/class/seating.js';
import type { Student } from '../../teaching/class/student.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { readExercise } from '../../teaching/scenarios/exercise.js';
import type { Consent } from '../../util/consent.js';
import { badInput, hostLacks } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { count, indent } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import { bringUp } from './bring-up.js';
import { createLab } from './create.js';
import { destroyLab } from './destroy.js';
import { gradeLab } from './exercise.js';
import {
  applyLessonFault,
  healthySince,
  makeHealthy,
  type RestoreGuard,
  saveHealthy,
  setCurrentLesson,
  workAtRisk,
} from './lesson.js';

const SEATS_READ_AT_ONCE = 8;

export interface SeatOutcome {
  ok: boolean;
  /** Nothing failed, but some checks could not be made. */
  isUnknown?: boolean;
  detail: string;
}

/** It never restores a seat, so each comes back with its fault and its student's work. */
export async function bringUpSeat(seating: Seating, seat: Seat, progress: Progress): Promise<SeatOutcome> {
  const { spec, ...choices } = seating.lab;
  const file = labFileOf(seat.lab, spec);
  const lab = labExists(seat.lab)
    ? await Lab.open(seat.lab)
    : await createLab({ file, ...choices, machinesOnly: false }, progress);
  await recordOf(seating, seat);
  const outcome = await startSeat(lab, progress);
  await openSeatPorts(lab, seating, seat);
  return outcome;
}

async function startSeat(lab: Lab, progress: Progress): Promise<SeatOutcome> {
  if (!healthySince(lab)) {
    await saveHealthy(lab, progress);
    return { ok: true, detail: 'passes its checks' };
  }
  const isAtWork = (await openRecordOf(lab)) !== undefined;
  const checks = await bringUp(lab, progress, { expectsFault: isAtWork });
  if (isAtWork) return { ok: true, detail: 'runs, with its exercise open' };
  if (allPassed(checks)) return { ok: true, detail: 'passes its checks' };
  return {
    ok: false,
    detail: `does not pass its checks; \`lab class reset --healthy --seat ${lab.name}\` restores it`,
  };
}

/**
 * Asks once for all seats, before any of them changes. The guard that it returns stops any other seat that turns out
 * to need a restore and has work in it.
 */
export async function askBeforeBreak(seats: Seat[], consent: Consent, progress: Progress): Promise<RestoreGuard> {
  const risks = await progress.step('Look for work on the seats', () =>
    // A seat that cannot be opened fails later, with its own error.
    mapConcurrently(SEATS_READ_AT_ONCE, seats, async (seat) => ({
      name: seat.lab,
      loss: await lossOnBreak(seat).catch(() => undefined),
    })),
  );
  const losses = risks.filter(({ loss }) => loss);
  if (losses.length > 0) {
    const lines = indent(losses.map(({ name, loss }) => `${name}: ${loss}`).join('\n'), 2);
    await consent(
      `A new exercise restores ${count(losses.length, 'seat')}, and removes this work:\n${lines}\nNo copy is kept. An open exercise counts as skipped; \`lab class grade\` records the repairs first.`,
    );
  }
  return async (lab) => {
    const work = losses.some(({ name }) => name === lab.name) ? undefined : await workAtRisk(lab);
    if (work) throw badInput(`${lab.name} must be restored, which removes ${work}.`, 'To agree, add --yes.');
  };
}

async function lossOnBreak(seat: Seat): Promise<string | undefined> {
  const lab = await openSeat(seat);
  if (!(await readExercise(lab))) return undefined;
  const record = await openRecordOf(lab);
  const attempt = record && currentAttempt(record);
  const repair = attempt && `the repair of ${attempt.exercise} (${attempt.grades > 0 ? 'still open' : 'not graded'})`;
  return [repair, await workAtRisk(lab)].filter(Boolean).join('; ');
}

/** `paper` gives the text that the student finds on the first node. */
export async function breakSeat(
  seating: Seating,
  seat: Seat,
  lesson: Lesson,
  paper: (lab: Lab) => Promise<string>,
  guard: RestoreGuard,
  progress: Progress,
  mustRestore = false,
): Promise<SeatOutcome> {
  const lab = await openSeat(seat);
  const [course, record] = [parseCourse(seating.course), await recordOf(seating, seat)];
  // This throws if the seat cannot host the exercise, before a restore has cost anything.
  drawFault(lesson, await scenariosOf(course, lesson), lab.plan, record.result.student.id);
  await makeHealthy(lab, guard, progress, mustRestore);
  await openSeatPorts(lab, seating, seat);
  const turned = await setCurrentLesson(record, lesson, lab);
  const attempt = currentAttempt(await applyLessonFault(lab, turned, course, lesson, () => guard(lab), progress));
  const input = await paper(lab);
  await withConnections(lab, progress.log, async (connections) => {
    const { user, nodes } = lab.plan;
    await (await connections.to(nodes[0].name)).run(`install -o ${user} -m 644 <(cat) ~${user}/exercise.txt`, {
      input,
    });
  });
  return { ok: true, detail: `${attempt?.scenario}${attempt?.node ? ` on ${attempt.node}` : ''}` };
}

export async function restoreSeat(
  seating: Seating,
  seat: Seat,
  guard: RestoreGuard,
  progress: Progress,
): Promise<SeatOutcome> {
  const lab = await openSeat(seat);
  await makeHealthy(lab, guard, progress, true);
  await openSeatPorts(lab, seating, seat);
  return { ok: true, detail: 'passes its checks' };
}

export async function gradeSeat(seat: Seat, progress: Progress): Promise<SeatOutcome> {
  const record = await readRecord(seat.lab);
  const outcome = record && currentAttempt(record)?.outcome;
  if (outcome === 'repaired') return { ok: true, detail: 'repaired' };
  if (outcome === 'fixed') return { ok: false, detail: 'given by `lab fix`' };
  const { verdict } = await gradeLab(await openSeat(seat), progress);
  if (verdict === 'repaired') return { ok: true, detail: 'repaired' };
  if (verdict === 'unknown')
    return {
      ok: false,
      isUnknown: true,
      detail: 'some checks could not be made, so nothing was recorded; grade again',
    };
  const graded = await readRecord(seat.lab);
  const { isShortcut, obstacle } = (graded && currentAttempt(graded)) ?? {};
  return { ok: false, detail: `${isShortcut ? 'false repair: ' : ''}${obstacle ?? 'not repaired'}` };
}

/** Its grades stay. */
export async function destroySeat(seat: Seat, progress: Progress): Promise<SeatOutcome> {
  await closeSeatPorts(seat);
  if (labExists(seat.lab)) await destroyLab(seat.lab, progress);
  return { ok: true, detail: 'destroyed' };
}

function openSeat({ lab }: Seat): Promise<Lab> {
  if (!labExists(lab)) throw hostLacks(`${lab} has not been made.`, '`lab class up` makes it.');
  return Lab.open(lab);
}

function recordOf({ course }: Seating, { lab, students }: Seat): Promise<ClassRecord> {
  return writeRecord(
    lab,
    async () => (await readRecord(lab)) ?? newRecord(lab, parseCourse(course), students[0] as Student),
  );
}
