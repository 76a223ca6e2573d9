import { availableParallelism } from 'node:os';
import { labDir, withLabLock } from '../../cluster/lab/state.js';
import type { Seat } from '../../teaching/class/seating.js';
import { nameOf } from '../../teaching/class/student.js';
import { asLabError, ExitCode } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { redact } from '../../util/redact.js';
import { count, printable, table } from '../../util/text.js';
import { mapConcurrently } from '../../util/wait.js';
import { LogFile } from '../actions/log-file.js';
import type { SeatOutcome } from '../actions/seats.js';
import { type Arguments, wholeNumberOf } from './options.js';
import { Reporter } from './reporter.js';
import type { Result } from './result.js';

/** Does the work on each seat, a few at a time. A seat that fails is told of, and stops no other. */
export async function onSeats(
  seats: Seat[],
  args: Arguments,
  verb: string,
  work: (seat: Seat, progress: Progress) => Promise<SeatOutcome>,
): Promise<Required<Result>> {
  const reporter = new Reporter();
  // Forming one cluster keeps two processors busy.
  const lanes = wholeNumberOf(args.atOnce, '--at-once') ?? Math.min(8, Math.ceil(availableParallelism() / 2));
  const outcomes = await mapConcurrently(lanes, seats, async (seat) => {
    const log = new LogFile();
    log.writeTo(labDir(seat.lab, 'lab.log'));
    const outcome = await reporter
      .step(`${verb} ${seat.lab}`, (note) => {
        const progress = asOneLine(note, log.add);
        return withLabLock(seat.lab, progress, () => work(seat, progress));
      })
      .catch((error: unknown): SeatOutcome => {
        const { message, advice } = asLabError(error);
        log.add([message, ...advice].join('\n  '));
        return { ok: false, detail: redact([message, ...advice.slice(-1)].join(' ')) };
      });
    return { seat: seat.lab, students: seat.students, ...outcome };
  });

  const good = outcomes.filter(({ ok }) => ok).length;
  const rows = outcomes.map(({ seat, students, ok, isUnknown, detail }) =>
    [seat, students.map(nameOf).join(', '), ok ? 'ok' : isUnknown ? 'unknown' : 'FAIL', detail].map((cell) =>
      printable(cell).replace(/\s+/g, ' '),
    ),
  );
  const hasFailed = outcomes.some(({ ok, isUnknown }) => !ok && !isUnknown);
  return {
    exitCode: hasFailed ? ExitCode.failed : good < seats.length ? ExitCode.hostLacks : ExitCode.fine,
    json: { ok: good === seats.length, seats: outcomes },
    text: `\n${table([['SEAT', 'STUDENTS', '', ''], ...rows])}\n\n${good} of ${count(seats.length, 'seat')} ok.`,
  };
}

/** Thirty seats' steps would bury the screen, so each seat shows only its latest. Its log has all. */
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
