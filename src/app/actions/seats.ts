// A class on a server or a cluster: one lab for each seat.

import { allPassed } from '../../cluster/checks/results.js';
import { ensureStudentKey } from '../../cluster/lab/keys.js';
import { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import { labFileOf } from '../../config/labfile/index.js';
import { archiveRecord } from '../../teaching/class/record.js';
import { closeSeatPorts } from '../../teaching/class/seat-ports.js';
import { requireSeating, type Seat, type Seating, seatsNamed, writeSeating } from '../../teaching/class/seating.js';
import { openToStudents } from '../../teaching/class/student-key.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { hostLacks } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { count } from '../../util/text.js';
import { bringUp } from './bring-up.js';
import type { Context } from './context.js';
import { createLab } from './create.js';
import { destroyLab } from './destroy.js';
import { healthySince, saveHealthy } from './lesson.js';
import { askBeforeRemaking, remakeSeat } from './lost-seats.js';
import { onSeats, type SeatChoice, type SeatOutcome, type SeatReport } from './on-seats.js';
import type { SeatsPlan } from './plan-seats.js';
import { recordOf } from './seat-exercises.js';

/** Where the caller keeps the files that give students access to their seats. */
export interface Handouts {
  askToReplace(seating: Seating, seats: Seat[]): Promise<void>;
  write(seating: Seating, seat: Seat): Promise<void>;
  /** Returns the folder if it still has files of the teacher. */
  remove(seating: Seating, seat: Seat): Promise<string | undefined>;
}

/** It never restores a seat, so each seat keeps its fault and its student's work. */
export async function bringUpSeats(
  { seating, replaces, fit, lost }: SeatsPlan,
  options: SeatChoice & { force?: boolean },
  handouts: Handouts,
  context: Context,
): Promise<SeatReport[]> {
  if (seating.seats.length > fit && !options.force) {
    throw hostLacks(
      'There is not enough room for the class.',
      'Try --pairs, or a smaller --lab such as single-node. To create the seats anyway, add --force.',
    );
  }
  const seats = seatsNamed(seating, options.seat);
  await handouts.askToReplace(seating, seats);
  const remade = seats.filter(({ lab }) => lost.includes(lab));
  await askBeforeRemaking(remade, context);
  for (const { lab } of replaces?.seats ?? []) await archiveRecord(lab);
  await writeSeating(seating);
  const { spec, ...choices } = seating.lab;
  return onSeats('Bring up', seats, options, context, async (seat, seatContext) => {
    const lab = labExists(seat.lab)
      ? await Lab.open(seat.lab, seatContext)
      : await createLab({ file: labFileOf(seat.lab, spec), ...choices, machinesOnly: false }, seatContext);
    await recordOf(seating, seat);
    const outcome = remade.includes(seat)
      ? await remakeSeat(lab, seating, seat, seatContext)
      : await startSeat(lab, seatContext.progress);
    await ensureStudentKey(lab.dir);
    await openToStudents(lab, seating, seat);
    await handouts.write(seating, seat);
    return outcome;
  });
}

/** The grades are kept. */
export async function destroySeats(options: SeatChoice, handouts: Handouts, context: Context): Promise<SeatReport[]> {
  const seating = await requireSeating();
  const seats = seatsNamed(seating, options.seat);
  await context.consent(`This deletes ${count(seats.length, 'seat')}, with all disks and snapshots.`);
  return onSeats('Destroy', seats, options, context, async (seat, { progress }) => {
    const kept = await handouts.remove(seating, seat);
    await closeSeatPorts(seat);
    if (labExists(seat.lab)) await destroyLab(seat.lab, progress);
    return { ok: true, detail: kept ? `destroyed; your own files are still in ${kept}` : 'destroyed' };
  });
}

async function startSeat(lab: Lab, progress: Progress): Promise<SeatOutcome> {
  if (!healthySince(lab)) {
    await saveHealthy(lab, progress);
    return { ok: true, detail: 'passes its checks' };
  }
  const hasOpenExercise = (await openRecordOf(lab)) !== undefined;
  const checks = await bringUp(lab, progress, { expectsFault: hasOpenExercise });
  if (hasOpenExercise) return { ok: true, detail: 'is running, and its exercise is open' };
  if (allPassed(checks)) return { ok: true, detail: 'passes its checks' };
  return { ok: false, detail: `fails its checks; restore it with \`lab class reset --healthy --seat ${lab.name}\`` };
}
