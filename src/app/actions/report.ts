import path from 'node:path';
import { findCourse, outlineOf } from '../../teaching/class/course.js';
import { readHandedIn } from '../../teaching/class/handed-in.js';
import { mergeResults, type Report } from '../../teaching/class/report.js';
import type { Roster } from '../../teaching/class/roster.js';
import { readSeating, resultsOfSeats } from '../../teaching/class/seating.js';
import { badInput } from '../../util/errors.js';

const MAX_REASONS = 10;

export interface ReportOptions {
  /** Contains the files that students handed in. Without it, the report is about the seats. */
  folder?: string;
  course?: string;
  roster?: Roster;
  /** Files in the folder that are not results, such as an earlier report. */
  ignored?: string[];
}

export async function buildReport({ folder, course: wanted, roster, ignored = [] }: ReportOptions): Promise<Report> {
  const course = wanted === undefined ? undefined : outlineOf(await findCourse(wanted));
  const withRemarks = (report: Report): Report => ({
    ...report,
    remarks: [...(roster?.remarks ?? []), ...report.remarks],
  });
  if (folder === undefined) {
    const seating = await readSeating();
    if (!seating) throw badInput('There are no seats to report on.', "Give the folder of the students' result files.");
    const students = roster?.students ?? seating.seats.flatMap((seat) => seat.students);
    return withRemarks(mergeResults(students, await resultsOfSeats(seating), 'teacher', course));
  }
  const isIgnored = (file: string): boolean => ignored.some((one) => path.resolve(one) === path.resolve(file));
  const { results, remarks } = await readHandedIn(folder, isIgnored);
  const report = mergeResults(roster?.students, results, 'students', course);
  report.remarks = [...remarks, ...report.remarks];
  if (report.students.some(({ hasHandedIn }) => hasHandedIn)) return withRemarks(report);
  throw badInput(
    `${folder} has no results${results.length > 0 ? ' that count' : ''}.`,
    ...report.remarks.slice(0, MAX_REASONS),
    'Give the folder with the files that `lab class hand-in` wrote.',
  );
}
