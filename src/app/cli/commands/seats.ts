import { labExists } from '../../../cluster/lab/state.js';
import { oneLine } from '../../../teaching/class/report-formats.js';
import { describeColumns, type RosterOptions, readRoster } from '../../../teaching/class/roster.js';
import { readSeating } from '../../../teaching/class/seating.js';
import { nameOf } from '../../../teaching/class/student.js';
import { badInput, ExitCode } from '../../../util/errors.js';
import { count, indent, table } from '../../../util/text.js';
import { resetLesson } from '../../actions/course.js';
import type { SeatReport } from '../../actions/on-seats.js';
import { planSeats, type SeatsOptions } from '../../actions/plan-seats.js';
import { revokeSeats, revokeTeacher } from '../../actions/revoke.js';
import { breakSeats, gradeSeats, resetSeats } from '../../actions/seat-exercises.js';
import { bringUpSeats, destroySeats } from '../../actions/seats.js';
import { contextFrom } from '../context.js';
import { handoutsInFolder } from '../handouts.js';
import { type BootFlags, integerOf, upRequestFrom } from '../options.js';
import type { Result } from '../result.js';
import { lessonResult } from './course.js';

type SeatFlags = { seat?: string[]; atOnce?: string };
type UpFlags = { roster?: string; firstPort?: string; dryRun?: boolean; force?: boolean; yes?: boolean } & SeatFlags &
  BootFlags;

const parsed = <T extends SeatFlags>(args: T) => ({ ...args, atOnce: integerOf(args.atOnce, '--at-once') });

export async function up(args: UpFlags & Omit<SeatsOptions, 'firstPort'> & RosterOptions): Promise<Result> {
  const context = contextFrom(args);
  const roster = args.roster === undefined ? undefined : await readRoster(args.roster, args);
  if (roster) context.progress.say([describeColumns(roster), ...roster.remarks].join('\n'));
  const options = { ...parsed(args), firstPort: integerOf(args.firstPort, '--first-port') };
  const plan = await planSeats(roster?.students, options, upRequestFrom(args), context);
  const { limits, fit } = plan;
  const { seats, handouts, listen } = plan.seating;
  const forecast = [
    `The class needs ${count(seats.length, 'seat')}, and there is room for ${fit}.`,
    indent(table(limits.map((limit) => [limit.what, String(limit.seats), limit.detail])), 2),
  ].join('\n');
  if (args.dryRun) {
    const ok = seats.length <= fit;
    const json = { ok, wanted: seats.length, fit, limits, columns: roster?.columns };
    return { exitCode: ok ? ExitCode.fine : ExitCode.hostLacks, json, text: forecast };
  }
  context.progress.say(forecast);
  const { exitCode, json, text } = seatsResult(await bringUpSeats(plan, options, handoutsInFolder(args), context));
  const retry = exitCode === 0 ? '' : " Run the same command to retry the others. Each seat's lab.log has the details.";
  return {
    exitCode,
    json: { ...json, fit, handouts, listen },
    text: `${text}${retry}\nGive each student their own folder from ${handouts}. The seats listen on ${listen}.`,
  };
}

export async function breakAll(args: SeatFlags & { exercise: string; yes?: boolean }): Promise<Result> {
  const seats = await breakSeats(parsed(args), contextFrom(args));
  return seatsResult(seats, ' Students find the exercise in exercise.txt on cp1.');
}

export async function grade(args: SeatFlags): Promise<Result> {
  return seatsResult(await gradeSeats(parsed(args), contextFrom()), ' Run `lab class report` to see all exercises.');
}

/** A student's computer has no seats, so there the command resets the student's own exercise. */
export async function reset(args: SeatFlags & { mine?: boolean; healthy?: boolean; yes?: boolean }): Promise<Result> {
  const context = contextFrom(args);
  const hasSeats = !args.mine && (await readSeating())?.seats.some(({ lab }) => labExists(lab));
  if (hasSeats) return seatsResult(await resetSeats(parsed(args), context));
  return lessonResult(await resetLesson(upRequestFrom({}), context));
}

export async function revoke(args: SeatFlags & { teacher?: boolean; force?: boolean }): Promise<Result> {
  if (Boolean(args.teacher) === Boolean(args.seat))
    throw badInput('Say whose link to revoke.', "Add either --seat with a seat or a student's id, or --teacher.");
  if (args.teacher) {
    const code = await revokeTeacher();
    return { json: { ok: true, code }, text: `Your new code is ${code}. Type it into the page, to join again.` };
  }
  const seats = await revokeSeats(parsed(args), handoutsInFolder(args), contextFrom());
  const codes = seats.map(({ seat, code }) => `\nThe new code of ${seat} is ${code}.`);
  return seatsResult(seats, ` A student who uses ssh needs their handout again.${codes.join('')}`);
}

export async function destroy(args: SeatFlags & { yes?: boolean }): Promise<Result> {
  const seats = await destroySeats(parsed(args), handoutsInFolder({}), contextFrom(args));
  return seatsResult(seats, ' The grades are kept for `lab class report`.');
}

function seatsResult(seats: SeatReport[], advice = ''): Required<Result> {
  const good = seats.filter(({ ok }) => ok).length;
  const rows = seats.map(({ seat, students, ok, isUnknown, detail }) =>
    [seat, students.map(nameOf).join(', '), ok ? 'ok' : isUnknown ? 'unknown' : 'FAIL', detail].map(oneLine),
  );
  const hasFailed = seats.some(({ ok, isUnknown }) => !ok && !isUnknown);
  return {
    exitCode: hasFailed ? ExitCode.failed : good < seats.length ? ExitCode.hostLacks : ExitCode.fine,
    json: { ok: good === seats.length, seats },
    text: `\n${table([['SEAT', 'STUDENTS', '', ''], ...rows])}\n\n${good} of ${count(seats.length, 'seat')} ok.${advice}`,
  };
}
