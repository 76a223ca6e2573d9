// Turns a roster's text into a row of headings and the rows below it.
import { CsvError, parse } from 'csv-parse/sync';
import { badInput } from '../../util/errors.js';
import { printable } from '../../util/text.js';
import { headingKey, kindOf } from './headings.js';

export const DELIMITERS = [',', ';', '\t', '|'];
const HEADINGS_WITHIN = 30;
const MAX_ROWS = 20_000;

export interface Row {
  cells: string[];
  /** As in the file, with any line breaks. */
  raw: string[];
  line: number;
}

export interface Table {
  delimiter: string;
  headings: Row;
  rows: Row[];
}

/** `named` are headings that the user gave, which count like the known ones. */
export function readTable(text: string, file: string, named: string[]): Table {
  const keys = new Set(named.filter((word) => !/^\d+$/.test(word)).map(headingKey));
  const isHeading = (cell: string): boolean =>
    cell !== '' && (keys.has(headingKey(cell)) || kindOf(cell) !== undefined);
  const candidates = DELIMITERS.flatMap((delimiter) =>
    splitRows(text, delimiter, HEADINGS_WITHIN).rows.map((row) => {
      const known = row.cells.filter(isHeading).length;
      return { delimiter, row, known, share: known / row.cells.filter(Boolean).length };
    }),
  )
    .filter(({ row, known }) => known > 0 && !isTitle(row.cells, isHeading))
    .sort((a, b) => a.row.line - b.row.line || b.known - a.known);
  const best =
    candidates.find(({ known, share }) => known > 1 && share > 0.5) ??
    candidates.toSorted((a, b) => b.known - a.known || b.share - a.share)[0];
  if (!best) {
    throw badInput(
      `${file} has no row of headings that lab knows.`,
      'Put `id,name` above the students, or give your own headings with --id-column and --name-column.',
    );
  }
  const { rows, openQuoteAt } = splitRows(text, best.delimiter, MAX_ROWS + 1);
  if (openQuoteAt) throw unclosedQuote(file, openQuoteAt);
  if (rows.length > MAX_ROWS) throw badInput(`${file} has more than ${MAX_ROWS} rows, the limit for a roster.`);
  return { delimiter: best.delimiter, headings: best.row, rows: rows.filter(({ line }) => line > best.row.line) };
}

export function unclosedQuote(file: string, line: number): Error {
  return badInput(`${file}:${line}: a quote (") is never closed on this line.`, 'Close it, or remove it.');
}

/** A row such as `Name:,Kubernetes 101` has labels, each followed by its value. */
function isTitle(cells: string[], isHeading: (cell: string) => boolean): boolean {
  const isLabel = (cell: string): boolean => /[:：]$/.test(cell);
  return cells.some((cell, index) => {
    const value = cells[index + 1] ?? '';
    return isLabel(cell) && value !== '' && !isLabel(value) && !isHeading(value);
  });
}

/** Empty rows are dropped. */
function splitRows(text: string, delimiter: string, maxRows: number): { rows: Row[]; openQuoteAt?: number } {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      to: maxRows,
      ltrim: delimiter !== '\t',
      relax_column_count: true,
      relax_quotes: true,
      on_record: (raw: string[], { lines }) => {
        const row = { cells: raw.map(cleanCell), raw, line };
        line = lines + 1;
        if (!row.cells.some(Boolean)) return undefined;
        rows.push(row);
        return raw;
      },
    });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError) return { rows, openQuoteAt: line };
    throw error;
  }
}

/** `="007"` is how exports keep a number's zeros. */
function cleanCell(cell: string): string {
  return printable(cell.replace(/\s+/g, ' '))
    .replace(/[\u200b\ufeff]/g, '')
    .trim()
    .replace(/^="(.*)"$/, '$1')
    .normalize();
}
