import { replaceStudentKey } from '../../cluster/lab/keys.js';
import { Lab } from '../../cluster/lab/lab.js';
import { labExists } from '../../cluster/lab/state.js';
import { changeAccess, codeOfSeat, newTeacherCode } from '../../teaching/class/access.js';
import { closeSeatPorts } from '../../teaching/class/seat-ports.js';
import { requireSeating, type Seat, type Seating, seatsNamed } from '../../teaching/class/seating.js';
import { openToStudents } from '../../teaching/class/student-key.js';
import { stepFailed } from '../../util/errors.js';
import type { Context } from './context.js';
import { onSeats, type SeatChoice, type SeatReport } from './on-seats.js';
import type { Handouts } from './seats.js';

/** Gives seats a new join code and a new SSH key, and ends the connections that were made with the old ones. */
export async function revokeSeats(options: SeatChoice, handouts: Handouts, context: Context): Promise<SeatReport[]> {
  const seating = await requireSeating();
  const seats = seatsNamed(seating, options.seat);
  await handouts.askToReplace(seating, seats);
  // The codes change first, because the keys have to wait for a busy seat.
  const access = await changeAccess(seats, (old) => {
    for (const { lab } of seats) delete old.seats[lab];
  });
  const reports = await onSeats('Revoke', seats, options, context, async (seat, seatContext) => {
    if (labExists(seat.lab)) await replaceKey(await Lab.open(seat.lab, seatContext), seating, seat, handouts);
    return { ok: true, detail: 'has a new link and a new SSH key' };
  });
  return reports.map((report, index) => ({ ...report, code: codeOfSeat(access, seats[index] as Seat) }));
}

/** Returns the teacher's new code. */
export async function revokeTeacher(): Promise<string> {
  await requireSeating();
  const { teacher } = await changeAccess([], (access) => {
    access.teacher = newTeacherCode();
  });
  return teacher;
}

async function replaceKey(lab: Lab, seating: Seating, seat: Seat, handouts: Handouts): Promise<void> {
  await closeSeatPorts(seat);
  await replaceStudentKey(lab.dir);
  await handouts.write(seating, seat);
  await openToStudents(lab, seating, seat).catch(() => {
    throw stepFailed(
      'The link is new, but a node did not take the new SSH key. The ports of the seat are closed.',
      `To open them, run \`lab class up --seat ${seat.lab}\`.`,
    );
  });
}
