// A seat whose machines were lost with a server is created again. Its grades and keys are on this computer.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Lab } from '../../cluster/lab/lab.js';
import { changeRecord, currentAttempt, readRecord } from '../../teaching/class/record.js';
import type { Seat, Seating } from '../../teaching/class/seating.js';
import { exerciseSnapshots, forgetExercise } from '../../teaching/scenarios/exercise.js';
import { remove, writeAtomic } from '../../util/files.js';
import { count, listOf } from '../../util/text.js';
import type { Context } from './context.js';
import { healthySince, saveHealthy } from './lesson.js';
import type { SeatOutcome } from './on-seats.js';
import { resetSeat } from './seat-exercises.js';

/** It exists until the seat is back at its exercise, so that an interrupted `class up` continues. */
const markOf = ({ dir }: Lab): string => path.join(dir, 'lost');

export async function isLostSeat(lab: Lab): Promise<boolean> {
  return existsSync(markOf(lab)) || hasLostMachines(lab);
}

/** The server may only be restarting. So the teacher decides, once for all seats. */
export async function askBeforeRemaking(seats: Seat[], context: Context): Promise<void> {
  const labs = await Promise.all(seats.map(({ lab }) => Lab.open(lab)));
  const used = labs.filter((lab) => !existsSync(markOf(lab)) && healthySince(lab)).map(({ name }) => name);
  if (used.length === 0) return;
  await context.consent(
    `The machines of ${used.length > 4 ? count(used.length, 'seat') : listOf(used)} are gone, or their server is offline. This creates new machines, without the students' files and repairs. The grades are kept.`,
  );
}

export async function remakeSeat(lab: Lab, seating: Seating, seat: Seat, context: Context): Promise<SeatOutcome> {
  if (await hasLostMachines(lab)) {
    await writeAtomic(markOf(lab), '');
    for (const { id } of lab.state.snapshots) await exerciseSnapshots.delete(lab, id);
    await forgetExercise(lab);
    await lab.update({ snapshots: [] });
    await lab.provider.abandon?.(lab.machines);
  }
  if (!existsSync(markOf(lab))) return { ok: false, detail: 'its server is back; run `lab class up` again' };
  if (!healthySince(lab)) await saveHealthy(lab, context.progress);

  const record = await readRecord(seat.lab);
  const attempt = record && currentAttempt(record);
  const isAtExercise = attempt?.outcome === 'open' || attempt?.outcome === 'reading';
  if (isAtExercise) {
    await resetSeat(seating, seat, context);
    // The student did not ask for this reset.
    await changeRecord(
      seat.lab,
      (latest) => void Object.assign(currentAttempt(latest) ?? {}, { resets: attempt.resets }),
    );
  }
  await remove(markOf(lab));
  return {
    ok: true,
    detail: isAtExercise ? `was created again, at the exercise ${attempt.exercise}` : 'was created again',
  };
}

async function hasLostMachines({ provider, machines }: Lab): Promise<boolean> {
  return (await provider.isLost?.(machines)) ?? false;
}
