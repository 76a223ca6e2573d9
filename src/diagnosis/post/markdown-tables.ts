import type { Row } from './unwrap.js';

const RULE = /^\s*\|?(?: *:?-{2,}:? *\|){1,20}(?: *:?-{2,}:? *)?\s*$/;

/** Puts a column's heading before each address in it, since the heading says what the address is. */
export function withHeadingsInCells(rows: Row[]): Row[] {
  let headings: string[] = [];
  return rows.map((row, index) => {
    if (!row.text.includes('|')) headings = [];
    else if (RULE.test(row.text)) headings = row.text.length < 500 ? (rows[index - 1]?.text.split('|') ?? []) : [];
    // kubectl's own tables are read by the shape of their rows.
    if (headings.length === 0 || headings.some((heading) => heading.includes('STATUS'))) return row;
    const cells = row.text.split('|').map((cell, column) => {
      const heading = headings[column]?.trim().slice(0, 40);
      return heading && /^\W*\d{1,3}\.\w{1,3}\.\w/.test(cell) ? ` ${heading}:${cell}` : cell;
    });
    return { ...row, text: cells.join('|') };
  });
}
