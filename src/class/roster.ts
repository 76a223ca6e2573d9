import { parse } from 'csv-parse/sync';
import { readBytes, tidied } from '../labfile/decode.js';
import { encodingOf } from '../support/encoding.js';
import { badInput } from '../support/errors.js';
import { printable } from '../support/text.js';
import { fold, plainId, type Student } from './student.js';

const MOST_BYTES = 2 * 2 ** 20;
const DELIMITERS = [',', ';', '\t', '|'];
const HEADING_WITHIN = 30;

// Headings without case, accents and punctuation. Of several columns that fit, the earlier pattern wins.
const HEADINGS = {
  id: [
    /^((student|studenten|etudiant|estudiante|sisuser|orgdefined)(id|number|no|nr|nummer)|idnumber|matri[ck]\w*|numero\w*|no?d?etudiant|学号|学籍番号)$/,
    /^(id|identifi(er|ant|cador)|kennung)$/,
    /^(user(name|id)?|(sis)?login(id)?|netid|benutzer(name)?|usuario)$/,
  ],
  email: [/^(student)?(e?mail(ad+ress?e?)?|courriel|correo\w*|adresse(de)?(e?mail|courriel))$/],
  given: [/^(first(name)?|givenname|forename|vorname|prenom|voornaam|imie)$/],
  family: [
    /^(last(name)?|surname|familyname|nachname|familienname|nomdefamille|apellidos?|cognome|sobrenome|achternaam|nazwisko)$/,
  ],
  name: [
    /^((student|full|display)?name|student(in)?|nom(complet)?|nom(br)?e(completo)?|naam|etudiant|alumn[oa]|姓名|氏名)$/,
  ],
};

type Columns = Partial<Record<keyof typeof HEADINGS, number>>;

export interface Roster {
  students: Student[];
  /** Rows that were left out, and why. */
  remarks: string[];
}

export async function readRoster(file: string): Promise<Roster> {
  const bytes = await readBytes(file, 'a roster', MOST_BYTES);
  const text = decode(bytes);
  if (text.includes('\0') || text.startsWith('PK\x03\x04')) {
    throw badInput(`${file} is a spreadsheet's own file, or no text at all.`, 'Save it as CSV.');
  }
  return parseRoster(tidied(text), file);
}

function parseRoster(text: string, file: string): Roster {
  const readings = DELIMITERS.flatMap((delimiter) => {
    const rows = rowsOf(text, delimiter);
    return rows
      .slice(0, HEADING_WITHIN)
      .map(({ cells }, index) => ({ columns: columnsOf(cells), rows: rows.slice(index + 1) }));
  });
  const [best] = readings
    .filter(({ columns }) => sizeOf(columns) > 0)
    .sort((a, b) => sizeOf(b.columns) - sizeOf(a.columns));
  if (!best) {
    throw badInput(
      `${file} has no row of headings that lab knows, or a quote that is never closed.`,
      'Put `id,name` above the students. One of id, name and email is enough.',
    );
  }

  const [students, remarks]: [Student[], string[]] = [[], []];
  for (const { cells, line } of best.rows.filter((row) => row.cells.some(Boolean))) {
    if (sizeOf(columnsOf(cells)) === sizeOf(best.columns)) continue;
    const student = studentIn(cells, best.columns);
    const twin = student && students.find(({ id }) => plainId(id) === plainId(student.id));
    if (!student) remarks.push(`${file}:${line} is left out: it has no id.`);
    else if (!twin) students.push(student);
    else if (fold(twin.name) === fold(student.name))
      remarks.push(`${file}:${line} is left out: ${student.id} is listed above.`);
    else
      throw badInput(
        `${file}:${line}: ${twin.name} and ${student.name} both have the id ${student.id}.`,
        'Give each their own.',
      );
  }
  if (students.length === 0) throw badInput(`${file} lists no student under its headings.`);
  return { students, remarks };
}

/** Excel's plain "CSV" is in the computer's own code page, which for Western languages is Windows-1252. */
function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // As a stream, because some releases of Node otherwise read it as Latin-1, and lose Š and œ.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

function rowsOf(text: string, delimiter: string): { cells: string[]; line: number }[] {
  const rows: { cells: string[]; line: number }[] = [];
  // `="007"` is how exports keep a number's zeros.
  const clean = (cell: string): string =>
    printable(cell.replace(/\s+/g, ' '))
      .trim()
      .replace(/^="(.*)"$/, '$1')
      .normalize();
  try {
    parse(text, {
      delimiter,
      ltrim: delimiter !== '\t',
      relax_column_count: true,
      relax_quotes: true,
      on_record: (cells: string[], { lines }) => void rows.push({ cells: cells.map(clean), line: lines }),
    });
    return rows;
  } catch {
    return [];
  }
}

function columnsOf(cells: string[]): Columns {
  const headings = cells.map((cell) => fold(cell).replace(/[^\p{L}\p{N}]/gu, ''));
  const found = Object.entries(HEADINGS).map(([key, patterns]) => [
    key,
    patterns.map((pattern) => headings.findIndex((heading) => pattern.test(heading))).find((index) => index >= 0),
  ]);
  return Object.fromEntries(found.filter(([, index]) => index !== undefined));
}

function sizeOf(columns: Columns): number {
  return Object.keys(columns).length;
}

function studentIn(cells: string[], columns: Columns): Student | undefined {
  const cell = (key: keyof Columns): string => cells[columns[key] ?? -1] ?? '';
  // Beside a given name, "Name" or "Nom" is the family's. Beside a family name, "Nombre" is the given one.
  const isSplit = columns.given !== undefined && columns.family !== undefined;
  const name = [cell('given'), isSplit ? '' : cell('name'), cell('family')].filter(Boolean).join(' ');
  const hasIds = (columns.id ?? columns.email) !== undefined;
  const id = hasIds ? cell('id') || cell('email') : name;
  return id ? { id: id.slice(0, 200), name: name.slice(0, 200), email: cell('email') || undefined } : undefined;
}
