export interface Row {
  /** In the file, counted from 1. */
  number: number;
  text: string;
}

const NARROWEST_TERMINAL = 40;

/** Joins the rows that a terminal broke at its right edge, and commands continued with a backslash. */
export function unwrap(rows: Row[], startsEntry: (text: string) => boolean): Row[] {
  const width = rows.reduce((widest, { text }) => Math.max(widest, text.trimEnd().length), 0);
  const reachesEdge = (above: string, below: string): boolean =>
    above.length === width &&
    !above.endsWith('  ') &&
    below.trim() !== '' &&
    !startsEntry(below) &&
    !areAlike(above, below);
  const breaks = rows.map(({ text }, index) => reachesEdge(rows[index - 1]?.text ?? '', text));
  // Some row is always the longest, and two may be by chance. A terminal's edge is reached again and again.
  const isEdge = breaks.filter(Boolean).length > 2 || breaks.some((isBroken, index) => isBroken && breaks[index + 1]);
  const isWrapped = width >= NARROWEST_TERMINAL && isEdge && !isWordWrapped(rows, width);

  const joined: Row[] = [];
  for (const [index, row] of rows.entries()) {
    const last = joined.at(-1);
    const above = rows[index - 1]?.text ?? '';
    if (last && ((isWrapped && breaks[index]) || above.endsWith(' \\'))) last.text += row.text.replace(/ \\$/, ' ');
    else joined.push({ number: row.number, text: row.text.replace(/ \\$/, ' ') });
  }
  return joined;
}

/** A mail program breaks between words, and so leaves as many rows just short of the edge as on it. */
function isWordWrapped(rows: Row[], width: number): boolean {
  const onEdge = rows.filter(({ text }) => text.length === width).length;
  return rows.filter(({ text }) => text.length < width && text.length > width - 8).length >= onEdge;
}

/** Rows of a table or a log can be equally long too, but they begin alike or have their columns in line. */
function areAlike(above: string, below: string): boolean {
  const columnOf = (text: string): number => text.search(/(?<=\S {2,40})\S/);
  return above.slice(0, 6) === below.slice(0, 6) || (columnOf(above) > 0 && columnOf(above) === columnOf(below));
}
