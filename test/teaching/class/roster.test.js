import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { describeColumns, readRoster } from '../../../dist/teaching/class/roster.js';
import { rosterIndex } from '../../../dist/teaching/class/roster-index.js';
import { temporaryFolder } from '../../helpers/command.js';

async function read(content, named) {
  const file = path.join(temporaryFolder(), 'roster.csv');
  await writeFile(file, content);
  return readRoster(file, named);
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
  "a chat's code fence": `\`\`\`csv\n${PLAIN}\`\`\`\n`,
  'decomposed accents': PLAIN.normalize('NFD'),
  "an old Mac's line ends": PLAIN.replaceAll('\n', '\r'),
  'title rows and empty ones': `sep=;\nNetworks, spring term;;\nName;Networks;\n;;\n${PLAIN.replaceAll(',', ';')};;\n`,
  'headings in capitals, in another order': 'NAME , Group, "STUDENT ID"\nZoë Šimek,a,007\n Élève  Deux ,b,12',
  'German headings': 'Name;Vorname;Matrikel-Nr.\nŠimek;Zoë;007\nDeux;Élève;12\n',
  'French headings': 'N° étudiant;Nom;Prénom\n007;Šimek;Zoë\n12;Deux;Élève\n',
  "a course site's export":
    '"First name","Last name","ID number",Department\nZoë,Šimek,="007",\nÉlève,Deux,12,"a\nb"\n',
  'a title row of labels': `Name:,Kubernetes 101,ID:,CS500\n${PLAIN}`,
  'a title row of labels without colons': `Name,Kubernetes 101,ID,CS500\n${PLAIN}`,
  'colons after the headings': PLAIN.replace('id,name', 'ID:,Name:'),
  'a total': `${PLAIN}Total,2\n`,
  'a total in another language': `${PLAIN}Teilnehmende,2\n`,
  'a note at the end': `${PLAIN}\nPrinted on 2 March\n`,
  'a phone number before the id': 'Numéro de téléphone,Nom,ID\n0612,Zoë Šimek,007\n0613,Élève Deux,12\n',
  ...Object.fromEntries(['Student #', 'Matr.-Nr.', 'Roll No', '学籍番号'].map((id) => [id, PLAIN.replace('id', id)])),
  ...Object.fromEntries(
    Object.entries({
      German: 'Vorname,Nachname,ID-Nummer,Institution,E-Mail-Adresse',
      French: 'Prénom,"Nom de famille","Numéro d’identification",Institution,"Adresse de courriel"',
      Spanish: 'Nombre,Apellido(s),"Número de ID",Institución,"Dirección de correo"',
      Portuguese: 'Nome,Apelido,"Número de identificação (ID)",Instituição,E-mail',
      Italian: 'Nome,Cognome,"Codice identificativo",Istituzione,"Indirizzo email"',
      Dutch: 'Voornaam,Achternaam,"Nummer (ID)",Instelling,E-mailadres',
      Turkish: 'Adı,Soyadı,"ID numarası",Kurum,"E-posta adresi"',
      Russian: 'Имя,Фамилия,"Индивидуальный номер",Учреждение,"Адрес электронной почты"',
      Japanese: '名,姓,IDナンバ,所属組織,メールアドレス',
    }).map(([language, headings]) => [
      `Moodle's ${language} headings`,
      `${headings}\nZoë,Šimek,007,,z@example.edu\nÉlève,Deux,12,,e@example.edu\n`,
    ]),
  ),
  "Brightspace's export":
    'OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#zs,Šimek,Zoë,#\n#12,#ed,Deux,Élève,#\n',
  "Blackboard's export with no student ids":
    'Last Name,First Name,Username,Student ID,Last Access,Availability\nŠimek,Zoë,007,,,Yes\nDeux,Élève,12,,,Yes\n',
  "Canvas's export with no SIS ids":
    'Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\nZoë Šimek,007,,zs,A\nÉlève Deux,12,,ed,A\n"Student, Test",99,,f00,A\n',
  'headings that come again': 'id,name\n007,Zoë Šimek\nid,name\n12,Élève Deux\n',
})) {
  test(`a roster is read with ${form}`, async (t) => {
    t.deepEqual(
      (await read(content)).students.map(({ id, name }) => [id, name]),
      TWO,
    );
  });
}

test('ignored rows are reported', async (t) => {
  const { students, remarks } = await read('Student,ID\nPoints Possible,\n"Doe, Jo",1\n"doe, jo",01\n');
  t.like(students, [{ id: '1', name: 'Doe, Jo' }]);
  t.deepEqual(
    remarks.map((remark) => remark.split('.csv')[1]),
    [':2 is ignored: it has no id.', ':4 is ignored: 01 is listed above.'],
  );
});

test('a student whose name means "total" is a student', async (t) => {
  t.like((await read('Nachname,Vorname,ID\nSumme,Jo,1\nSumme,,2 students\n')).students, [
    { name: 'Jo Summe' },
    undefined,
  ]);
});

test('a roster may have only names, or only email addresses', async (t) => {
  t.like((await read('Name\nStudent One\n')).students, [{ id: 'Student One' }]);
  t.like((await read('E-Mail\none@example.edu\n')).students, [{ id: 'one@example.edu' }]);
});

test("Google Classroom's export has email addresses for ids", async (t) => {
  const { students } = await read(
    'Last Name,First Name,Email Address,Essay\nDate,,,1 Sep\nPoints,,,100\nClass average,,,88\nDoe,Jo,jo@example.edu,88\n',
  );
  t.deepEqual(
    students.map(({ id, name }) => [id, name]),
    [['jo@example.edu', 'Jo Doe']],
  );
});

test('the columns that were used are shown, and so is a missing id', async (t) => {
  t.regex(
    describeColumns(await read('Term 1\nLast,First,Username,Student ID\nDoe,Jo,jd,1\n')),
    /1 student, with headings on line 2.\n +id: +"Student ID", else "Username"\n +name: +"First" \+ "Last"/,
  );
  t.regex(describeColumns(await read('Numéro de téléphone,Nom\n0612,Jo\n')), /id: +none.*--id-column/);
});

test('columns can be named, by heading or by number', async (t) => {
  const { students } = await read('Badge,Clan,Called,ID\nb1,Doe,Jo,9\n', { idColumn: '1', nameColumn: 'called+Clan' });
  t.like(students, [{ id: 'b1', name: 'Jo Doe' }]);
  await t.throwsAsync(read(PLAIN, { idColumn: 'Badge' }), { message: /:1: there is no column "Badge"/ });
});

for (const [content, message] of [
  ['id,name\n1,"Bob Stone\n2,Two\n3,"Three"\n', /:2: a quote \("\) is never closed/],
  ['id,name,note\n1,One,"late\n2,Two,\n3,Three,early"\n', /:2: a quote/],
  ['id,name\n1,One\n2,Stone, Bob\n', /:3: this row has 3 cells/],
  ['id,name\n1,One\n2;Two\n', /:3: this row is one cell/],
  ['id,name\n1,One\nname,id,email\nTwo,2,\n', /:3: these headings differ/],
  ['ID,Name,ID\n1,One,7\n', /:1: the columns 1 .* and 3 .* could both be the id/],
  ['Student,Name\n1001,One\n', /could both be the name/],
  ['id,name\n2.02401E+11,One\n', /:2: a spreadsheet has rounded the id/],
  ['Name,Group\nWei Zhang,a\nWei Zhang,b\n', /:3: Wei Zhang is also on line 2/],
  ['', /no row of headings/],
  ['1,One\n2,Two\n', /no row of headings/],
  ['id,name\n1,"One\n2,Two\n', /never closed/],
  ['id,name\n', /has no students below the headings/],
  ['id,name\n1,One\n1,Two\n', /:3: One and Two both have the id 1/],
  ['PK\x03\x04\x14\0', /is not a text file. It may be a spreadsheet file/],
]) {
  test(`the roster ${JSON.stringify(content)} is refused`, (t) => t.throwsAsync(read(content), { message }));
}

test('a student is found however they typed their id, and never by a guess', (t) => {
  const roster = [
    { id: '7', name: 'Šimek, Zoë', email: 'zs@example.edu', otherIds: ['zoe1'] },
    { id: 'AB12', name: 'Same Name' },
    { id: 'AB13', name: 'Same Name' },
  ];
  const found = (id, name = '') => rosterIndex(roster)({ id, name })?.student.id;
  t.deepEqual(
    [found('007'), found(' ab12'), found('ZS'), found('zs@example.edu'), found('zoe simek')],
    ['7', 'AB12', '7', '7', '7'],
  );
  t.deepEqual([found('7.0'), found('#7'), found('ZOE1')], ['7', '7', '7']);
  t.is(found('8', 'Zoë Šimek'), undefined);
  t.deepEqual([found('x', 'Same Name'), found('x')], [undefined, undefined]);
});

test('a roster in a code page is refused with its line, and is read once the encoding is named', async (t) => {
  const names = { 'windows-1252': ['8a696d656b', 'Šimek'], cp1251: ['c8e2e0ed', 'Иван'], GBK: ['d5c5ceb0', '张伟'] };
  for (const [encoding, [hex, name]] of Object.entries(names)) {
    const content = Buffer.concat([Buffer.from('id,name\r\n1,Ann\r\n2,'), Buffer.from(hex, 'hex')]);
    const error = await t.throwsAsync(read(content), { message: /roster.csv:3: this line is not valid UTF-8 text/ });
    t.regex(error.advice.join(' '), /CSV UTF-8.*--encoding/);
    t.like((await read(content, { encoding })).students[1], { id: '2', name });
  }
  await t.throwsAsync(read(PLAIN, { encoding: 'excel' }), { message: '"excel" is not the name of an encoding.' });
});
