import { readFileSync } from 'node:fs';
import { readFile, symlink } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { parse } from 'csv-parse/sync';
import { writeWhole } from '../../dist/support/files.js';
import { checkout, labCommand } from '../helpers/command.js';

const stored = readFileSync(path.join(checkout, 'test/fixtures/result-1.json'), 'utf8');
const resultOf = (id, changes) => JSON.stringify({ ...JSON.parse(stored), student: { id, name: '' }, ...changes });

async function reportOn(roster, files, prepare) {
  const lab = labCommand();
  await writeWhole(path.join(lab.folder, 'roster.csv'), roster);
  for (const [name, text] of Object.entries(files)) await writeWhole(path.join(lab.folder, 'in', name), text);
  await prepare?.(lab.folder);
  const args = ['class', 'report', 'in', '--roster', 'roster.csv'];
  const report = await lab.json(args);
  const read = (name) => readFile(path.join(lab.folder, name), 'utf8');
  return {
    ...report,
    text: (await lab(args)).stdout,
    rows: parse(await read('grades.csv'), { bom: true, columns: true }),
    html: await read('report.html'),
  };
}

test('a result of format 1 gives time, help, and where its student is stuck', async (t) => {
  const { students, rows, text, html } = await reportOn('id;name\nS1;One\ns2;Two\n', { 'a.json': stored });
  t.like(students, [
    { id: 'S1', name: 'One', repaired: 1, minutes: 37, hints: 3, diagnoses: 1, stuckAt: 'dns' },
    { id: 's2', hasHandedIn: false, repaired: 0 },
  ]);
  t.like(rows, [
    { repaired: '1', 'out of': '2', 'two-nics': 'repaired', dns: 'stuck' },
    { 'handed in': 'no', repaired: '0' },
  ]);
  t.regex(text, /S1 +One +\+x +1 of 2 +37 +3 hints, diagnose +stuck at dns\ns2 +Two +handed in nothing/);
  t.regex(html, /Who is stuck where[\s\S]*coredns-loop<td>25<td>not yet true[\s\S]*Handed in nothing[\s\S]*Two/);
  for (const form of [text, html]) t.regex(form, /can be forged/);
  t.notRegex(html, /<script|<link|https?:/);
});

test('names stay text in the table, the CSV and the page', async (t) => {
  const names = ['=1+1', '+1', '-1', '@SUM(A1)', '<img src=x onerror=alert(1)>', 'a;=1+1', '{{title}} "q"'];
  const files = Object.fromEntries(
    names.map((name, index) => [
      `${index}.json`,
      resultOf('', { student: { id: `x${index}`, name: ` \t${name}\x1b[2J` } }),
    ]),
  );
  const { rows, html, text } = await reportOn('id\nnobody\n', files);
  t.deepEqual(
    rows.slice(1).map(({ name }) => name),
    names.map((name, index) => (index < 4 ? `'${name}` : name)),
  );
  t.notRegex(html, /<img/);
  t.false(text.includes('\x1b'));
  t.is(text.match(/not on the roster/g).length, names.length);
});

test('no file stops the others, and each that is left out is named', async (t) => {
  const files = {
    'Student One_123_file/renamed.txt': `\ufeff${resultOf('s1')}`,
    'earlier.json': resultOf('S1', { written: '2026-03-01T00:00:00Z', attempts: [] }),
    'cut.json': stored.slice(0, 200),
    'essay.docx': 'PK\x03\x04\0\0',
    'later-format.json': resultOf('s2', { version: 2 }),
    'other.json': resultOf('s2', { course: { id: 'other', title: 'Other', exercises: [] } }),
    '.DS_Store': '\0',
  };
  const { exitCode, students, remarks } = await reportOn('id\ns1\ns2\n', files, (folder) =>
    symlink(folder, path.join(folder, 'in/loop'), 'junction'),
  );
  t.is(exitCode, 0);
  t.like(students, [{ repaired: 1 }, { hasHandedIn: false }]);
  t.deepEqual(remarks.map((remark) => remark.split(' ')[0]).sort(), [
    'cut.json',
    'earlier.json',
    'essay.docx',
    'later-format.json',
    'other.json',
  ]);
});

test('a roster named like the report is not written over', async (t) => {
  const { exitCode, stderr } = await labCommand()(['class', 'report', '.', '--roster', 'grades.csv']);
  t.is(exitCode, 2);
  t.regex(stderr, /would replace the roster/);
});
