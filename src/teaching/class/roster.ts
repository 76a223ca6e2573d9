import { isSupported, labelToName } from 'whatwg-encoding';
import { badInput } from '../../util/errors.js';
import { count, printable } from '../../util/text.js';
import { cleanPastedText, decodeText, readBytes } from '../../util/text-files.js';
import { headingKey, kindOf } from './headings.js';
import { type Columns, chooseColumns, type NamedColumns, namedHeadings } from './roster-columns.js';
import { DELIMITERS, type Row, readTable, type Table, unclosedQuote } from './roster-table.js';
import { fold, idKey, type Student } from './student.js';

export interface RosterOptions extends NamedColumns {
  /** For a roster that is not in UTF-8, and has no byte order mark. */
  encoding?: string;
}

const MAX_BYTES = 2 * 2 ** 20;
const MAX_VALUE_LENGTH = 200;
const ENCODING_EXAMPLES = 'windows-1252 (Western), windows-1251 (Cyrillic), gbk (Chinese) or shift_jis (Japanese)';
const TOTAL =
  /^((grand)?total[es]?(students)?|totaal|summe|gesamt|anzahl|(class)?average|итого|合计|合計)(\d+(students)?)?$/;

export interface Roster {
  file: string;
  students: Student[];
  /** The headings of the columns that were used, and their line. */
  columns: Record<keyof Columns, string[]> & { line: number };
  /** Rows that were ignored, and why. */
  remarks: string[];
}

export async function readRoster(file: string, options: RosterOptions = {}): Promise<Roster> {
  const encoding = encodingNamed(options.encoding ?? 'UTF-8');
  const text = cleanPastedText(decodeText(await readBytes(file, 'a roster', MAX_BYTES), encoding));
  if (text.includes('\0') || text.startsWith('PK\x03\x04')) {
    throw badInput(
      `${file} is not a text file. It may be a spreadsheet file, such as .xlsx.`,
      'Save it as "CSV UTF-8".',
    );
  }
  refuseInvalidText(text, file, encoding);
  return parseRoster(text, file, options);
}

export function describeColumns({ file, students, columns }: Roster): string {
  const quoted = (headings: string[], between: string): string => headings.map((cell) => `"${cell}"`).join(between);
  const ids = columns.id.length > 0 ? columns.id : columns.email;
  return printable(
    [
      `${file} has ${count(students.length, 'student')}, with headings on line ${columns.line}.`,
      `  id:    ${quoted(ids, ', else ') || 'none, so names are used as ids (choose a column with --id-column)'}`,
      `  name:  ${quoted(columns.name, ' + ') || 'none (choose a column with --name-column)'}`,
      `  email: ${quoted(columns.email, ', else ') || 'none'}`,
    ].join('\n'),
  );
}

function parseRoster(text: string, file: string, named: NamedColumns): Roster {
  const table = withoutRepeatedHeadings(readTable(text, file, namedHeadings(named)), file);
  const columns = chooseColumns(table, file, named);
  const listed = new Map<string, { student: Student; row: Row }>();
  const remarks: string[] = [];
  for (const row of table.rows) {
    validateRow(row, table, columns, file);
    const where = `${file}:${row.line}`;
    const student = studentIn(row, columns);
    const reason = whyNoStudent(student, row, columns);
    const duplicate = listed.get(idKey(student.id));
    if (reason) remarks.push(`${where} is ignored: ${reason}.`);
    else if (/^\d[.,]\d+E\+\d+$/i.test(student.id)) {
      throw badInput(
        `${where}: a spreadsheet has rounded the id to ${student.id}.`,
        'Format the column as text, and export the roster again.',
      );
    } else if (!duplicate) listed.set(idKey(student.id), { student, row });
    else if (student.id === student.name && String(duplicate.row.cells) !== String(row.cells)) {
      throw badInput(
        `${where}: ${student.name} is also on line ${duplicate.row.line}, and the two rows have no ids.`,
        'Add a column of ids, or choose one with --id-column.',
      );
    } else if (fold(duplicate.student.name) === fold(student.name))
      remarks.push(`${where} is ignored: ${student.id} is listed above.`);
    else {
      throw badInput(
        `${where}: ${duplicate.student.name} and ${student.name} both have the id ${student.id}.`,
        'Give each student a different id, or choose another column with --id-column.',
      );
    }
  }
  if (listed.size === 0) throw badInput(`${file} has no students below the headings on line ${table.headings.line}.`);
  const { cells, line } = table.headings;
  const headings = (indexes: number[]): string[] => indexes.map((index) => cells[index] ?? '');
  return {
    file,
    students: [...listed.values()].map(({ student }) => student),
    columns: { line, id: headings(columns.id), name: headings(columns.name), email: headings(columns.email) },
    remarks,
  };
}

function encodingNamed(label: string): string {
  const name = labelToName(label);
  if (name && isSupported(name)) return name;
  throw badInput(`"${label}" is not the name of an encoding.`, `Use a name such as ${ENCODING_EXAMPLES}.`);
}

/** Excel's plain "CSV" is in the computer's own code page, and the file does not say which. */
function refuseInvalidText(text: string, file: string, encoding: string): void {
  const index = text.split('\n').findIndex((line) => line.includes('\ufffd'));
  if (index < 0) return;
  throw badInput(
    `${file}:${index + 1}: this line is not valid ${encoding} text.`,
    'Save the roster as "CSV UTF-8".',
    `Or give its encoding with --encoding, such as ${ENCODING_EXAMPLES}.`,
  );
}

/** A printed list repeats its headings on every page. Different headings start a second table. */
function withoutRepeatedHeadings(table: Table, file: string): Table {
  const keysOf = ({ cells }: Row): string => cells.map(headingKey).join().replace(/,+$/, '');
  const own = keysOf(table.headings);
  const rows = table.rows.filter((row) => keysOf(row) !== own);
  const second = rows.find(({ cells }) => {
    const kinds = new Set(cells.map(kindOf).filter(Boolean));
    return kinds.size > 1 && kinds.size * 2 > cells.filter(Boolean).length;
  });
  if (!second) return { ...table, rows };
  throw badInput(
    `${file}:${second.line}: these headings differ from those on line ${table.headings.line}.`,
    'Make the roster one table, with one row of headings.',
  );
}

function validateRow({ cells, raw, line }: Row, { headings, delimiter }: Table, columns: Columns, file: string): void {
  const width = headings.cells.length;
  const taken = Object.values(columns).flat();
  // A note may have line breaks. An unclosed quote gives a cell whose later lines look like rows.
  const containsRows = (cell: string, index: number): boolean =>
    cell
      .trim()
      .split('\n')
      .slice(1)
      .map((text) => text.split(delimiter).length)
      .some((size) => size === width || (size > 1 && taken.includes(index)));
  if (raw.some(containsRows)) throw unclosedQuote(file, line);
  const filled = cells.findLastIndex(Boolean) + 1;
  if (filled > width) {
    throw badInput(
      `${file}:${line}: this row has ${filled} cells, but line ${headings.line} has ${count(width, 'heading')}.`,
      `Put quotes around a value that contains ${JSON.stringify(delimiter)}, or add the missing heading.`,
    );
  }
  const other = DELIMITERS.find((one) => width > 1 && raw.length === 1 && raw[0]?.trim().includes(one));
  if (other && columns.id.includes(0)) {
    throw badInput(
      `${file}:${line}: this row is one cell that contains ${JSON.stringify(other)}.`,
      `Put ${JSON.stringify(delimiter)} between its cells, as in the headings, and do not put quotes around the entire row.`,
    );
  }
}

function studentIn({ cells }: Row, columns: Columns): Student {
  const values = (indexes: number[]): string[] => indexes.flatMap((index) => cells[index] || []);
  const name = values(columns.name).join(' ').slice(0, MAX_VALUE_LENGTH);
  const [email] = values(columns.email);
  // Brightspace writes # before every id.
  const ids = values(columns.id).flatMap((id) => id.replace(/^#/, '').slice(0, MAX_VALUE_LENGTH) || []);
  const hasIds = columns.id.length + columns.email.length > 0;
  const [id = (hasIds ? email : name) ?? '', ...otherIds] = ids;
  return { id: id.slice(0, MAX_VALUE_LENGTH), name, email, otherIds };
}

function whyNoStudent({ id, name }: Student, { cells }: Row, columns: Columns): string | undefined {
  if (!id) return 'it has no id';
  if (name === 'Student, Test') return "it is Canvas's test student";
  const [first = '', ...rest] = cells.filter(Boolean);
  // Summe is also a family name, but a student's row has other words too.
  const hasWords = rest.some((cell) => /\p{L}/u.test(cell.replace(/students?/i, '')));
  const isTotal = (TOTAL.test(headingKey(first)) && !hasWords) || (/^\d+$/.test(name) && !/\d/.test(id));
  if (isTotal) return 'it is a total';
  const isNote = rest.length === 0 && columns.name.length > 0 && !name && /\p{L}/u.test(id) && id.includes(' ');
  return isNote ? 'it is a note' : undefined;
}
