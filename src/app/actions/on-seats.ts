import { availableParallelism } from 'node:os';
import { labDir, withLabLock } from '../../cluster/lab/state.js';
import type { Seat } from '../../teaching/class/seating.js';
import { asLabError } from '../../util/errors.js';
import type { Note, Progress } from '../../util/progress.js';
import { redact } from '../../util/redact.js';
import { mapConcurrently } from '../../util/wait.js';
import { type Context, createContext } from './context.js';
import { LogFile } from './log-file.js';

export interface SeatChoice {
  /** Seats or students. The default is all seats. */
  seat?: string[];
  atOnce?: number;
}

export interface SeatOutcome {
  ok: boolean;
  /** Nothing failed, but some checks could not run. */
  isUnknown?: boolean;
  detail: string;
}

export interface SeatReport extends SeatOutcome {
  seat: string;
  students: Seat['students'];
  /** The seat's join code, if it is new. */
  code?: string;
}

// Creating one cluster keeps two processors busy.
export const SEATS_AT_ONCE = Math.min(8, Math.ceil(availableParallelism() / 2));

/** Does the work on several seats in parallel. A seat that fails is reported, and does not stop the others. */
export function onSeats(
  verb: string,
  seats: Seat[],
  { atOnce = SEATS_AT_ONCE }: SeatChoice,
  context: Context,
  work: (seat: Seat, context: Context) => Promise<SeatOutcome>,
): Promise<SeatReport[]> {
  return mapConcurrently(atOnce, seats, async (seat) => {
    const outcome = await context.progress
      .step(`${verb} ${seat.lab}`, (note) => onSeat(seat, note, context, (seatContext) => work(seat, seatContext)))
      .catch((error: unknown): SeatOutcome => ({ ok: false, detail: describeFailure(error) }));
    return { seat: seat.lab, students: seat.students, ...outcome };
  });
}

/** Holds the seat's lock and writes to its log. `note` gets the latest step. */
export async function onSeat<T>(
  seat: Seat,
  note: Note,
  { timeoutScale, signal }: Context,
  work: (context: Context) => Promise<T>,
): Promise<T> {
  const log = new LogFile();
  log.writeTo(labDir(seat.lab, 'lab.log'));
  const context = createContext({ progress: asOneLine(note, log.add), timeoutScale, signal });
  try {
    return await withLabLock(seat.lab, context.progress, () => work(context));
  } catch (error) {
    const { message, advice } = asLabError(error);
    log.add([message, ...advice].join('\n  '));
    throw error;
  }
}

export function describeFailure(error: unknown): string {
  const { message, advice } = asLabError(error);
  return redact([message, ...advice.slice(-1)].join(' '));
}

/** The steps of thirty seats do not fit on a screen, so each seat shows only its latest step. Its log has all steps. */
function asOneLine(note: Note, log: (text: string) => void): Progress {
  const say = (line: string): void => {
    note(line);
    log(line);
  };
  const step: Progress['step'] = (title, work) => {
    say(title);
    return work((status) => note(`${title}: ${status}`));
  };
  return { step, say, log };
}
