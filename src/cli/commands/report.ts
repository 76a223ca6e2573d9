import path from 'node:path';
import { readHandedIn } from '../../class/handed-in.js';
import { mergeResults, type Report } from '../../class/report.js';
import { FORGERY, reportAsCsv, reportAsPage, reportAsText } from '../../class/report-forms.js';
import { readRoster } from '../../class/roster.js';
import { readSeating, resultsOfSeats } from '../../class/seating.js';
import { badInput } from '../../support/errors.js';
import { writeWhole } from '../../support/files.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';

export async function report(args: Arguments): Promise<Result> {
  const [csv, page] = ['grades.csv', 'report.html'].map((name) => path.join(args.out ?? '.', name)) as [string, string];
  const isAmong = (files: (string | undefined)[], file: string): boolean =>
    files.some((one) => one && path.resolve(one) === path.resolve(file));
  if (args.roster && isAmong([csv, page], args.roster)) {
    throw badInput(`The report would replace the roster, ${args.roster}.`, 'Name another folder with --out.');
  }
  const merged = await gather(args, (file) => isAmong([csv, page, args.roster], file));
  await writeWhole(csv, reportAsCsv(merged, args.semicolons ? ';' : ','));
  await writeWhole(page, reportAsPage(merged));
  return {
    json: { ok: true, ...merged, warning: merged.gradedBy === 'students' ? FORGERY : undefined, csv, page },
    text: `${reportAsText(merged)}\n\nFor your gradebook: ${csv}. To read: ${page}.`,
  };
}

async function gather({ folder, roster: rosterFile }: Arguments, isOwn: (file: string) => boolean): Promise<Report> {
  const roster = rosterFile === undefined ? undefined : await readRoster(rosterFile);
  const withRemarks = (merged: Report, ...more: string[]): Report => ({
    ...merged,
    remarks: [...(roster?.remarks ?? []), ...more, ...merged.remarks],
  });
  if (folder !== undefined) {
    const { results, remarks } = await readHandedIn(folder, isOwn);
    return withRemarks(mergeResults(roster?.students, results, 'students'), ...remarks);
  }
  const seating = await readSeating();
  if (!seating) throw badInput('There are no seats to report on.', "Name the folder of the students' result files.");
  const seated = seating.seats.flatMap(({ students }) => students);
  return withRemarks(mergeResults(roster?.students ?? seated, await resultsOfSeats(seating), 'teacher'));
}
