import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { readRoster } from '../../dist/class/roster.js';
import { findOnRoster } from '../../dist/class/student.js';
import { temporaryFolder } from '../helpers/command.js';

async function read(content) {
  const file = path.join(temporaryFolder(), 'roster.csv');
  await writeFile(file, content);
  return readRoster(file);
}

const TWO = [
  ['007', 'Zoë Šimek'],
  ['12', 'Élève Deux'],
];
const PLAIN = 'id,name\n007,Zoë Šimek\n12,Élève Deux\n';

for (const [form, content] of Object.entries({
  commas: PLAIN,
  'semicolons, a BOM and CRLF': `\ufeff${PLAIN.replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
  'tabs in UTF-16': Buffer.from(`\ufeff${PLAIN.replaceAll(',', '\t')}`, 'utf16le'),
  'Windows-1252': Buffer.from(PLAIN.replace('Š', '\x8a'), 'latin1'),
  "a chat's code fence": `\`\`\`csv\n${PLAIN}\`\`\`\n`,
  'decomposed accents': PLAIN.normalize('NFD'),
  "an old Mac's line ends": PLAIN.replaceAll('\n', '\r'),
  'title rows and empty ones': `sep=;\nNetworks, spring term;;\nName;Networks;\n;;\n${PLAIN.replaceAll(',', ';')};;\n`,
  'headings in capitals, in another order': 'NAME , Group, "STUDENT ID"\nZoë Šimek,a,007\n Élève  Deux ,b,12',
  'German headings': 'Name;Vorname;Matrikel-Nr.\nŠimek;Zoë;007\nDeux;Élève;12\n',
  'French headings': 'N° étudiant;Nom;Prénom\n007;Šimek;Zoë\n12;Deux;Élève\n',
  "a course site's export":
    '"First name","Last name","ID number",Department\nZoë,Šimek,="007",\nÉlève,Deux,12,"a\nb"\n',
  'headings that come again': 'id,name\n007,Zoë Šimek\nid,name\n12,Élève Deux\n',
})) {
  test(`a roster is read with ${form}`, async (t) => {
    t.deepEqual(
      (await read(content)).students.map(({ id, name }) => [id, name]),
      TWO,
    );
  });
}

test('rows that are left out are told of', async (t) => {
  const { students, remarks } = await read('Student,ID\nPoints Possible,\n"Doe, Jo",1\n"doe, jo",01\n');
  t.like(students, [{ id: '1', name: 'Doe, Jo' }]);
  t.deepEqual(
    remarks.map((remark) => remark.split('.csv')[1]),
    [':2 is left out: it has no id.', ':4 is left out: 01 is listed above.'],
  );
});

test('names alone, or mail addresses alone, will do', async (t) => {
  t.like((await read('Name\nStudent One\n')).students, [{ id: 'Student One' }]);
  t.like((await read('E-Mail\none@example.edu\n')).students, [{ id: 'one@example.edu' }]);
});

for (const [content, message] of [
  ['', /no row of headings/],
  ['1,One\n2,Two\n', /no row of headings/],
  ['id,name\n1,"One\n2,Two\n', /never closed/],
  ['id,name\n', /lists no student/],
  ['id,name\n1,One\n1,Two\n', /:3: One and Two both have the id 1/],
  ['PK\x03\x04\x14\0', /spreadsheet's own file/],
]) {
  test(`the roster ${JSON.stringify(content)} is refused`, (t) => t.throwsAsync(read(content), { message }));
}

test('a student is found however they typed their id, and never by a guess', (t) => {
  const roster = [
    { id: '7', name: 'Šimek, Zoë', email: 'zs@example.edu' },
    { id: 'AB12', name: 'Same Name' },
    { id: 'AB13', name: 'Same Name' },
  ];
  const found = (id, name = '') => findOnRoster(roster, { id, name })?.id;
  t.deepEqual(
    [found('007'), found(' ab12'), found('ZS'), found('zs@example.edu'), found('x', 'zoe simek')],
    ['7', 'AB12', '7', '7', '7'],
  );
  t.is(found('7.0'), '7');
  t.deepEqual([found('x', 'Same Name'), found('x')], [undefined, undefined]);
});
