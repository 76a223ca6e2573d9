import { readFileSync } from 'node:fs';
import { mkdir, readFile, symlink } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { parse } from 'csv-parse/sync';
import { writeAtomic } from '../../../dist/util/files.js';
import { checkout, labCommand } from '../../helpers/command.js';
import { unless, wineLacks } from '../../helpers/host.js';

const stored = readFileSync(path.join(checkout, 'test/fixtures/result-1.json'), 'utf8');
const resultOf = (id, changes) => JSON.stringify({ ...JSON.parse(stored), student: { id, name: '' }, ...changes });

async function reportOn(roster, files, prepare, ...flags) {
  const lab = labCommand();
  await writeAtomic(path.join(lab.folder, 'roster.csv'), roster);
  for (const [name, text] of Object.entries(files)) await writeAtomic(path.join(lab.folder, 'in', name), text);
  await prepare?.(lab.folder);
  const args = ['class', 'report', 'in', '--roster', 'roster.csv', ...flags];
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

test('a bad file does not stop the others, and each ignored file is listed', async (t) => {
  const files = {
    'Student One_123_file/renamed.txt': `\ufeff${resultOf('s1')}`,
    'earlier.json': resultOf('S1', { written: '2026-03-01T00:00:00Z', attempts: [] }),
    'cut.json': stored.slice(0, 200),
    'essay.docx': 'PK\x03\x04\0\0',
    'later-format.json': resultOf('s2', { version: 2 }),
    'other.json': resultOf('s2', { course: { id: 'other', title: 'Other', exercises: [] } }),
    '.DS_Store': '\0',
  };
  const { exitCode, students, remarks } = await reportOn('id\ns1\ns2\n', files);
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

const signed = (id, name, changes) => resultOf(id, { student: { id, name }, ...changes });
const LATER_AND_EMPTY = { written: '2026-03-09T00:00:00Z', attempts: [] };
const grades = ({ students }) => students.map(({ id, repaired, hasHandedIn }) => [id, hasHandedIn && repaired]);

test('a grade never goes to another student with the same name', async (t) => {
  const files = { 'a.json': signed('1001', 'Wei Zhang'), 'b.json': signed('2002', 'Wei Zhang', LATER_AND_EMPTY) };
  const both = await reportOn('id,name\n1001,Wei Zhang\n', files);
  t.deepEqual(grades(both), [
    ['1001', 1],
    ['2002', 0],
  ]);
  t.regex(both.text, /b.json has the name of Wei Zhang \(1001\), but the id 2002/);
  t.deepEqual(grades(await reportOn('id,name\n2002,Wei Zhang\n', { 'a.json': files['a.json'] })), [
    ['2002', false],
    ['1001', 1],
  ]);
  t.deepEqual(grades(await reportOn('name\nWei Zhang\n', files)), [
    ['Wei Zhang', false],
    ['1001', 1],
    ['2002', 0],
  ]);
});

test('a roster without ids is matched by name, and the report says so', async (t) => {
  const report = await reportOn('name\n"Zhang, Wei"\n', { 'a.json': signed('1001', 'Wei Zhang') });
  t.deepEqual(grades(report), [['Zhang, Wei', 1]]);
  t.regex(report.remarks[0], /by name only/);
});

test("a mistyped id does not replace a classmate's grade", async (t) => {
  const files = { 'a.json': signed('1', 'One'), 'b.json': signed('1', 'Two', LATER_AND_EMPTY) };
  const report = await reportOn('id,name\n1,One\n2,Two\n', files);
  t.deepEqual(grades(report), [
    ['1', 1],
    ['2', false],
  ]);
  t.regex(report.remarks[0], /b.json is ignored: it has the id of One \(1\) and the name of Two \(2\)/);
});

unless(test, wineLacks('symbolic links'))('a result counts at any depth, and behind a link', async (t) => {
  const files = { 'a/b/c/d/e/f/g.json': stored, '../far.json': resultOf('s2') };
  const report = await reportOn('id\ns1\ns2\n', files, async (folder) => {
    await symlink(path.join(folder, 'far.json'), path.join(folder, 'in/link.json'));
    await symlink(folder, path.join(folder, 'in/loop'), 'junction');
  });
  t.like(report.students, [{ repaired: 1 }, { repaired: 1 }]);
  t.regex(report.remarks.join(), /^loop is ignored: it is a folder/);
});

test("one student's copy of the course changes nobody's total", async (t) => {
  const { course, attempts } = JSON.parse(stored);
  const extra = {
    course: { ...course, exercises: [...course.exercises, { id: 'extra', title: 'Extra' }] },
    attempts: [...attempts, { ...attempts[0], exercise: 'extra' }],
  };
  const { rows, remarks } = await reportOn('id\ns1\ns2\ns3\n', {
    'a.json': resultOf('s1', extra),
    'b.json': resultOf('s2', { course: { ...course, id: 'networking-1' } }),
    'c.json': resultOf('s3'),
    'd.json': resultOf('s4', { course: { ...course, id: 'networking-2', title: 'Part two' } }),
  });
  t.deepEqual(
    rows.map((row) => `${row.repaired} of ${row['out of']}`),
    ['1 of 2', '1 of 2', '1 of 2'],
  );
  t.regex(remarks.join('\n'), /^d.json is ignored: it is for another course.*\na.json also has extra \(repaired\)/);
});

test('--course decides the exercises', async (t) => {
  const { rows } = await reportOn('id\ns1\n', { 'a.json': stored }, undefined, '--course', 'networking');
  t.like(rows, [{ repaired: '1', 'out of': '8' }]);
});

test('a folder with no results is an error, and nothing is written', async (t) => {
  const lab = labCommand();
  await mkdir(path.join(lab.folder, 'in'));
  t.like(await lab.json(['class', 'report', 'in']), { exitCode: 2, error: { message: 'in has no results.' } });
  await t.throwsAsync(readFile(path.join(lab.folder, 'grades.csv')), { code: 'ENOENT' });
});

test("a teacher's own grades.csv is replaced only with --force, and a copy is kept", async (t) => {
  const lab = labCommand();
  const read = (name) => readFile(path.join(lab.folder, name), 'utf8');
  await writeAtomic(path.join(lab.folder, 'in/a.json'), stored);
  await writeAtomic(path.join(lab.folder, 'grades.csv'), 'mine');
  t.regex((await lab(['class', 'report', 'in'])).stderr, /replaces grades.csv[\s\S]*--force/);
  t.is(await read('grades.csv'), 'mine');
  t.like(await lab(['class', 'report', 'in', '--force']), { exitCode: 0 });
  t.is(await read('grades.old.csv'), 'mine');
});

test('a roster named like the report is not overwritten', async (t) => {
  const { exitCode, stderr } = await labCommand()(['class', 'report', '.', '--roster', 'grades.csv']);
  t.is(exitCode, 2);
  t.regex(stderr, /would replace the roster/);
});
