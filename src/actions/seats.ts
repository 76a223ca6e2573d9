// A class on one server: one lab for each seat.

import { rm } from 'node:fs/promises';
import { allWell } from '../checks/index.js';
import { type Lesson, parseCourse } from '../class/course.js';
import { closeDoors, openDoors } from '../class/doors.js';
import { handoutFolder, writeHandout } from '../class/handout.js';
import { type ClassRecord, currentAttempt, newRecord, readRecord, writeRecord } from '../class/record.js';
import type { Seat, Seating } from '../class/seating.js';
import type { Student } from '../class/student.js';
import { openRecordOf } from '../class/tally.js';
import { withConnections } from '../lab/connections.js';
import { Lab } from '../lab/lab.js';
import { labExists } from '../lab/state.js';
import { labFileOf } from '../labfile/index.js';
import { hostLacks } from '../support/errors.js';
import type { Progress } from '../support/progress.js';
import { bringUp } from './bring-up.js';
import { createLab } from './create.js';
import { destroyLab } from './destroy.js';
import { gradeLab } from './exercise.js';
import { makeHealthy, setFault, turnTo } from './lesson.js';

export interface SeatOutcome {
  ok: boolean;
  detail: string;
}

/** A seat that is in the middle of an exercise comes back with its fault and its student's work. */
export async function raiseSeat(seating: Seating, seat: Seat, progress: Progress): Promise<SeatOutcome> {
  const { spec, ...choices } = seating.lab;
  const file = labFileOf(seat.lab, spec);
  const lab = labExists(seat.lab)
    ? await Lab.open(seat.lab)
    : await createLab({ file, ...choices, machinesOnly: false }, progress);
  await recordOf(seating, seat);
  const isAtWork = (await openRecordOf(lab)) !== undefined;
  await (isAtWork ? bringUp(lab, progress) : makeHealthy(lab, progress));
  await openDoors(lab, seating, seat);
  await writeHandout(lab, seating, seat);
  return { ok: true, detail: isAtWork ? 'runs, with its exercise open' : 'passes its checks' };
}

/** `paper` gives the text that the student finds on the first node. */
export async function breakSeat(
  seating: Seating,
  seat: Seat,
  lesson: Lesson,
  paper: (lab: Lab) => Promise<string>,
  progress: Progress,
  mustRestore = false,
): Promise<SeatOutcome> {
  const lab = await openSeat(seat);
  await makeHealthy(lab, progress, mustRestore);
  await openDoors(lab, seating, seat);
  const turned = await turnTo(await recordOf(seating, seat), lesson, lab);
  const attempt = currentAttempt(await setFault(lab, turned, parseCourse(seating.course), lesson, progress));
  const input = await paper(lab);
  await withConnections(lab, progress.log, async (connections) => {
    const { user, nodes } = lab.plan;
    await (await connections.to(nodes[0].name)).run(`install -o ${user} -m 644 <(cat) ~${user}/exercise.txt`, {
      input,
    });
  });
  return { ok: true, detail: `${attempt?.scenario}${attempt?.node ? ` on ${attempt.node}` : ''}` };
}

export async function healSeat(seating: Seating, seat: Seat, progress: Progress): Promise<SeatOutcome> {
  const lab = await openSeat(seat);
  await makeHealthy(lab, progress, true);
  await openDoors(lab, seating, seat);
  return { ok: true, detail: 'passes its checks' };
}

export async function gradeSeat(seat: Seat, progress: Progress): Promise<SeatOutcome> {
  const record = await readRecord(seat.lab);
  const outcome = record && currentAttempt(record)?.outcome;
  if (outcome === 'repaired') return { ok: true, detail: 'repaired' };
  if (outcome === 'fixed') return { ok: false, detail: 'given by `lab fix`' };
  const { checks } = await gradeLab(await openSeat(seat), progress);
  if (allWell(checks)) return { ok: true, detail: 'repaired' };
  const graded = await readRecord(seat.lab);
  const { isShortcut, obstacle } = (graded && currentAttempt(graded)) ?? {};
  return { ok: false, detail: `${isShortcut ? 'false repair: ' : ''}${obstacle ?? 'not repaired'}` };
}

/** Its grades stay. */
export async function destroySeat(seating: Seating, seat: Seat, progress: Progress): Promise<SeatOutcome> {
  await closeDoors(seat);
  if (labExists(seat.lab)) await destroyLab(seat.lab, progress);
  await rm(handoutFolder(seating, seat), { recursive: true, force: true });
  return { ok: true, detail: 'destroyed' };
}

function openSeat({ lab }: Seat): Promise<Lab> {
  if (!labExists(lab)) throw hostLacks(`${lab} has not been made.`, '`lab class up` makes it.');
  return Lab.open(lab);
}

async function recordOf({ course }: Seating, { lab, students }: Seat): Promise<ClassRecord> {
  const earlier = await readRecord(lab);
  if (earlier) return earlier;
  const record = newRecord(lab, parseCourse(course), students[0] as Student);
  await writeRecord(record);
  return record;
}
