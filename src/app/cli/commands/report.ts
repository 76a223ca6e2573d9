import path from 'node:path';
import { FORGERY_WARNING, reportAsCsv, reportAsPage, reportAsText } from '../../../teaching/class/report-formats.js';
import { describeColumns, type RosterOptions, readRoster } from '../../../teaching/class/roster.js';
import { badInput } from '../../../util/errors.js';
import { buildReport } from '../../actions/report.js';
import { writeOutputFiles } from '../output-files.js';
import type { Result } from '../result.js';

type Flags = { folder?: string; course?: string; roster?: string; out?: string; semicolons?: boolean; force?: boolean };

export async function report(args: Flags & RosterOptions): Promise<Result> {
  const [csv, page] = ['grades.csv', 'report.html'].map((name) => path.join(args.out ?? '.', name)) as [string, string];
  if (args.roster && [csv, page].map((file) => path.resolve(file)).includes(path.resolve(args.roster))) {
    throw badInput(`The report would replace the roster, ${args.roster}.`, 'Choose another folder with --out.');
  }
  const roster = args.roster === undefined ? undefined : await readRoster(args.roster, args);
  const merged = await buildReport({ ...args, roster, ignored: [csv, page, ...(roster ? [roster.file] : [])] });
  const files = [
    { file: csv, content: reportAsCsv(merged, args.semicolons ? ';' : ',') },
    { file: page, content: reportAsPage(merged) },
  ];
  await writeOutputFiles(files, args);
  const warning = merged.gradedBy === 'students' ? FORGERY_WARNING : undefined;
  return {
    json: { ok: true, ...merged, columns: roster?.columns, warning, csv, page },
    text: [
      roster && describeColumns(roster),
      reportAsText(merged),
      `For your gradebook: ${csv}. For your browser: ${page}.`,
    ]
      .filter(Boolean)
      .join('\n\n'),
  };
}
