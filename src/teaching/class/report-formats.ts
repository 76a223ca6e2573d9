import { stringify } from 'csv-stringify/sync';
import { renderTemplate } from '../../util/template.js';
import { indent, printable, table } from '../../util/text.js';
import { describeHelp, type State } from './marks.js';
import type { Report, Row } from './report.js';
import { nameOf } from './student.js';

export const FORGERY_WARNING =
  "These results come from the students' own computers, and can be forged. Do not use them as proof.";

const SYMBOLS: Record<State, string> = {
  repaired: '+',
  'given by fix': 'f',
  'false repair': '!',
  stuck: 'x',
  skipped: 's',
  reading: 'r',
  'not begun': '.',
};

export const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ');

export function reportAsText({ course, gradedBy, students, remarks }: Report): string {
  const rows = students.map((row) =>
    [row.id, row.name, ...(row.hasHandedIn ? summaryCellsOf(row) : ['', '', '', '']), remarkOn(row)].map(oneLine),
  );
  const parts = [
    oneLine(course.title),
    table([['ID', 'NAME', 'EXERCISES', 'REPAIRED', 'MINUTES', 'HELP', ''], ...rows]),
    Object.entries(SYMBOLS)
      .map(([state, sign]) => `${sign} ${state}`)
      .join('   '),
    remarks.length > 0 && `Remarks:\n${indent(remarks.map(oneLine).join('\n'), 2)}`,
    gradedBy === 'students' && FORGERY_WARNING,
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** Excel needs the byte order mark to show accents correctly. A cell that looks like a formula gets a quote before it. */
export function reportAsCsv({ course, students }: Report, delimiter = ','): string {
  const totals = ['repaired', 'out of', 'minutes', 'hints', 'diagnose', 'fix'];
  const headings = ['id', 'name', 'email', 'handed in', ...totals, 'remark', ...course.exercises.map(({ id }) => id)];
  const rows = students.map((row) => [
    ...[row.id, row.name, row.email ?? '', row.hasHandedIn ? 'yes' : 'no'],
    ...[row.repaired, course.exercises.length, row.minutes, row.hints, row.diagnoses, row.fixes, remarkOn(row)],
    ...row.marks.map(({ state }) => (row.hasHandedIn ? state : '')),
  ]);
  // Every text is quoted, so that it stays one cell in a spreadsheet that expects another delimiter.
  const quoting = {
    quoted_string: true,
    escape_formulas: true,
    cast: { string: (text: string) => oneLine(text).trim() },
  };
  return stringify([headings, ...rows], { ...quoting, delimiter, bom: true, record_delimiter: 'windows' });
}

export function reportAsPage({ course, gradedBy, students, remarks }: Report): string {
  const present = students.filter(({ hasHandedIn }) => hasHandedIn);
  const exercises = course.exercises.map(({ id, title }, index) => {
    const marks = present.flatMap(({ marks: all }) => all[index] ?? []);
    const times = marks
      .filter(({ state }) => state === 'repaired')
      .map(({ minutes = 0 }) => minutes)
      .sort((a, b) => a - b);
    const stuck = present
      .filter(({ stuckAt }) => stuckAt === id)
      .map((row) => {
        const { scenario = '', node = '', minutes = 0, obstacle = 'not graded yet' } = row.marks[index] ?? {};
        return { name: nameOf(row), scenario, node, minutes, obstacle };
      });
    const helped = marks.filter((mark) => describeHelp(mark)).length;
    const median = times[Math.floor(times.length / 2)] ?? '';
    return { number: index + 1, title, repaired: times.length, median, helped, stuck };
  });
  return renderTemplate('pages/report.html', {
    title: course.title,
    warning: gradedBy === 'students' && FORGERY_WARNING,
    total: students.length,
    present: present.length,
    absent: students.filter(({ hasHandedIn }) => !hasHandedIn).map((row) => ({ id: row.id, name: nameOf(row) })),
    exercises,
    anyStuck: exercises.some(({ stuck }) => stuck.length > 0),
    students: present.map((row) => ({
      ...row,
      help: describeHelp(row),
      marks: row.marks.map((mark) => ({
        state: mark.state,
        kind: mark.state.replaceAll(' ', '-'),
        details: [
          mark.minutes !== undefined && `${mark.minutes} min`,
          describeHelp(mark),
          mark.state === 'repaired' && mark.shortcuts.length > 0 && 'after a false repair',
        ]
          .filter(Boolean)
          .join(', '),
      })),
    })),
    remarks,
  });
}

function summaryCellsOf(row: Row): string[] {
  const symbols = row.marks.map(({ state }) => SYMBOLS[state]).join('');
  return [symbols, `${row.repaired} of ${row.marks.length}`, String(row.minutes), describeHelp(row)];
}

function remarkOn({ hasHandedIn, isOnRoster, stuckAt, marks }: Row): string {
  if (!hasHandedIn) return 'handed in nothing';
  const state = marks.find(({ exercise }) => exercise === stuckAt)?.state;
  return [stuckAt && `${state} at ${stuckAt}`, !isOnRoster && 'not on the roster'].filter(Boolean).join('; ');
}
