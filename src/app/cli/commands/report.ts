import path from 'node:path';
import { findCourse, outlineOf } from '../../../teaching/class/course.js';
import { readHandedIn } from '../../../teaching/class/handed-in.js';
import { mergeResults, type Report } from '../../../teaching/class/report.js';
import { FORGERY_WARNING, reportAsCsv, reportAsPage, reportAsText } from '../../../teaching/class/report-formats.js';
import { describeColumns, type Roster, type RosterOptions, readRoster } from '../../../teaching/class/roster.js';
import { readSeating, resultsOfSeats } from '../../../teaching/class/seating.js';
import { badInput } from '../../../util/errors.js';
import type { Arguments } from '../options.js';
import { writeOutputFiles } from '../output-files.js';
import type { Result } from '../result.js';

const MAX_REASONS = 10;

export async function report(args: Arguments & RosterOptions): Promise<Result> {
  const [csv, page] = ['grades.csv', 'report.html'].map((name) => path.join(args.out ?? '.', name)) as [string, string];
  const isAmong = (files: (string | undefined)[], file: string): boolean =>
    files.some((one) => one && path.resolve(one) === path.resolve(file));
  if (args.roster && isAmong([csv, page], args.roster)) {
    throw badInput(`The report would replace the roster, ${args.roster}.`, 'Name another folder with --out.');
  }
  const roster = args.roster === undefined ? undefined : await readRoster(args.roster, args);
  const merged = await gather(args, roster, (file) => isAmong([csv, page, args.roster], file));
  merged.remarks = [...(roster?.remarks ?? []), ...merged.remarks];
  const files = [
    { file: csv, content: reportAsCsv(merged, args.semicolons ? ';' : ',') },
    { file: page, content: reportAsPage(merged) },
  ];
  await writeOutputFiles(files, args);
  const warning = merged.gradedBy === 'students' ? FORGERY_WARNING : undefined;
  return {
    json: { ok: true, ...merged, columns: roster?.columns, warning, csv, page },
    text: [roster && describeColumns(roster), reportAsText(merged), `For your gradebook: ${csv}. To read: ${page}.`]
      .filter(Boolean)
      .join('\n\n'),
  };
}

async function gather(args: Arguments, roster: Roster | undefined, isOwn: (file: string) => boolean): Promise<Report> {
  const course = args.course === undefined ? undefined : outlineOf(await findCourse(args.course));
  if (args.folder !== undefined) {
    const { results, remarks } = await readHandedIn(args.folder, isOwn);
    const merged = mergeResults(roster?.students, results, 'students', course);
    merged.remarks = [...remarks, ...merged.remarks];
    if (merged.students.some(({ hasHandedIn }) => hasHandedIn)) return merged;
    throw badInput(
      `${args.folder} has no results${results.length > 0 ? ' that count' : ''}.`,
      ...merged.remarks.slice(0, MAX_REASONS),
      'Name the folder with the files that `lab class hand-in` wrote.',
    );
  }
  const seating = await readSeating();
  if (!seating) throw badInput('There are no seats to report on.', "Name the folder of the students' result files.");
  const seated = seating.seats.flatMap(({ students }) => students);
  return mergeResults(roster?.students ?? seated, await resultsOfSeats(seating), 'teacher', course);
}
