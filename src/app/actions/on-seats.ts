import { availableParallelism } from 'node:os';
import { labDir, withLabLock } from '../../cluster/lab/state.js';
import type { Seat } from '../../teaching/class/seating.js';
import { asLabError } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { redact } from '../../util/redact.js';
import { mapConcurrently } from '../../util/wait.js';
import { type Context, createContext } from './context.js';
import { LogFile } from './log-file.js';

export interface SeatOutcome {
  ok: boolean;
  /** Nothing failed, but some checks could not run. */
  isUnknown?: boolean;
  detail: string;
}

export type SeatReport = SeatOutcome & { seat: string; students: Seat['students'] };

/** Does the work on several seats in parallel. A seat that fails is reported, and does not stop the others. */
export function onSeats(
  verb: string,
  seats: Seat[],
  // Creating one cluster keeps two processors busy.
  { atOnce = Math.min(8, Math.ceil(availableParallelism() / 2)) }: { atOnce?: number },
  { progress, timeoutScale, signal }: Context,
  work: (seat: Seat, context: Context) => Promise<SeatOutcome>,
): Promise<SeatReport[]> {
  return mapConcurrently(atOnce, seats, async (seat) => {
    const log = new LogFile();
    log.writeTo(labDir(seat.lab, 'lab.log'));
    const outcome = await progress
      .step(`${verb} ${seat.lab}`, (note) => {
        const context = createContext({ progress: asOneLine(note, log.add), timeoutScale, signal });
        return withLabLock(seat.lab, context.progress, () => work(seat, context));
      })
      .catch((error: unknown): SeatOutcome => {
        const { message, advice } = asLabError(error);
        log.add([message, ...advice].join('\n  '));
        return { ok: false, detail: redact([message, ...advice.slice(-1)].join(' ')) };
      });
    return { seat: seat.lab, students: seat.students, ...outcome };
  });
}

/** The steps of thirty seats do not fit on a screen, so each seat shows only its latest step. Its log has all steps. */
function asOneLine(note: (status: string) => void, log: (text: string) => void): Progress {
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
