import type { Lab } from '../../../cluster/lab/lab.js';
import { labExists } from '../../../cluster/lab/state.js';
import { type Course, type Lesson, lessonFor, parseCourse } from '../../../teaching/class/course.js';
import { archiveRecord, readRecord } from '../../../teaching/class/record.js';
import { describeColumns, type RosterOptions, readRoster } from '../../../teaching/class/roster.js';
import { readSeating, requireSeating, seatsNamed, writeSeating } from '../../../teaching/class/seating.js';
import { ExitCode, hostLacks } from '../../../util/errors.js';
import { count, indent, listOf, table } from '../../../util/text.js';
import { briefingOn } from '../../actions/exercise.js';
import { brief, type RestoreGuard } from '../../actions/lesson.js';
import { planSeats } from '../../actions/plan-seats.js';
import { askBeforeBreak, breakSeat, bringUpSeat, destroySeat, gradeSeat, restoreSeat } from '../../actions/seats.js';
import { consentFrom } from '../consent.js';
import { askToReplaceHandouts, removeHandout, writeHandout } from '../handouts.js';
import { onSeats } from '../on-seats.js';
import { type Arguments, choicesInVariables, wholeNumberOf } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { lessonHeading, showBriefing, showPosts } from '../show-lesson.js';
import { reset as resetOwn } from './course.js';

const AGREED: RestoreGuard = async () => {};

export async function up(args: Arguments & RosterOptions): Promise<Result> {
  const reporter = new Reporter();
  const roster = args.roster === undefined ? undefined : await readRoster(args.roster, args);
  if (roster) reporter.say([describeColumns(roster), ...roster.remarks].join('\n'));
  const request = { images: args.image ?? [], machinesOnly: false, flags: args, defaults: choicesInVariables() };
  const order = { ...args, firstPort: wholeNumberOf(args.firstPort, '--first-port') };
  const { seating, limits, replaces } = await planSeats(roster?.students, order, request, reporter);
  const [wanted, fit] = [seating.seats.length, limits[0]?.seats ?? 0];
  const forecast = [
    `The class needs ${count(wanted, 'seat')}, and this server has room for ${fit}.`,
    indent(table(limits.map(({ what, seats, detail }) => [what, String(seats), detail])), 2),
  ].join('\n');
  if (args.dryRun) {
    return {
      exitCode: wanted <= fit ? ExitCode.fine : ExitCode.hostLacks,
      json: { ok: wanted <= fit, wanted, fit, limits, columns: roster?.columns },
      text: forecast,
    };
  }
  reporter.say(forecast);
  if (wanted > fit && !args.force) {
    throw hostLacks(
      'The class does not fit.',
      'Try --pairs, or a smaller --lab such as single-node. --force goes ahead all the same.',
    );
  }

  const seats = seatsNamed(seating, args.seat);
  await askToReplaceHandouts(seating, seats, args);

  for (const { lab } of replaces?.seats ?? []) await archiveRecord(lab);
  await writeSeating(seating);
  const result = await onSeats(seats, args, 'Bring up', async (seat, progress) => {
    const outcome = await bringUpSeat(seating, seat, progress);
    await writeHandout(seating, seat);
    return outcome;
  });
  const again =
    result.exitCode === 0 ? '' : " The same command tries the others again, and each seat's lab.log has the details.";
  return {
    ...result,
    json: { ...result.json, fit, handouts: seating.handouts, listen: seating.listen },
    text: `${result.text}${again}\nGive each student their own folder from ${seating.handouts}. The seats listen on ${seating.listen}.`,
  };
}

export async function breakAll(args: Arguments): Promise<Result> {
  const seating = await requireSeating();
  const course = parseCourse(seating.course);
  const lesson = await lessonFor(course, args.exercise ?? '');
  const seats = seatsNamed(seating, args.seat);
  const guard = args.yes ? AGREED : await askBeforeBreak(seats, consentFrom(args), new Reporter());
  const result = await onSeats(seats, args, 'Break', (seat, progress) =>
    breakSeat(seating, seat, lesson, paperFor(course, lesson), guard, progress),
  );
  return { ...result, text: `${result.text} Students find the exercise in exercise.txt on cp1.` };
}

export async function grade(args: Arguments): Promise<Result> {
  const result = await onSeats(seatsNamed(await requireSeating(), args.seat), args, 'Grade', gradeSeat);
  return { ...result, text: `${result.text} \`lab class report\` has every exercise so far.` };
}

/** On a student's computer there are no seats, and it is their own exercise that is meant. */
export async function reset(args: Arguments): Promise<Result> {
  const seating = args.mine ? undefined : await readSeating();
  if (!seating?.seats.some(({ lab }) => labExists(lab))) return resetOwn(args);
  const course = parseCourse(seating.course);
  const seats = seatsNamed(seating, args.seat);
  const which = seats.length > 4 ? count(seats.length, 'seat') : listOf(seats.map(({ lab }) => lab));
  await consentFrom(args)(
    `This restores ${which}, and removes the students' files, objects and repairs. No copy is kept.`,
  );
  return onSeats(seats, args, 'Reset', async (seat, progress) => {
    const current = (await readRecord(seat.lab))?.current;
    if (current === undefined || args.healthy) return restoreSeat(seating, seat, AGREED, progress);
    const lesson = await lessonFor(course, current);
    return breakSeat(seating, seat, lesson, paperFor(course, lesson), AGREED, progress, true);
  });
}

export async function destroy(args: Arguments): Promise<Result> {
  const seating = await requireSeating();
  const seats = seatsNamed(seating, args.seat);
  await consentFrom(args)(`This deletes ${count(seats.length, 'seat')}, with all disks and snapshots.`);
  const result = await onSeats(seats, args, 'Destroy', async (seat, progress) => {
    const kept = await removeHandout(seating, seat);
    const outcome = await destroySeat(seat, progress);
    return kept ? { ...outcome, detail: `${outcome.detail}; your own files are still in ${kept}` } : outcome;
  });
  return { ...result, text: `${result.text} The grades are kept for \`lab class report\`.` };
}

function paperFor(course: Course, lesson: Lesson): (lab: Lab) => Promise<string> {
  return async (lab) => {
    const { goal, commands } = await brief(lab, lesson);
    // These students have no lab command.
    const onNodes = commands.filter(({ on }) => on !== 'host');
    const posts = (await briefingOn(lab))?.posts ?? [];
    return `${[lessonHeading(course, lesson), showBriefing({ goal, commands: onNodes }), showPosts(posts)].join('\n\n')}\n`;
  };
}
