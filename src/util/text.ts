import { stripVTControlCharacters } from 'node:util';
import { distance } from 'fastest-levenshtein';

/** The candidate that a misspelt word most likely meant, if any is close. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const [best] = candidates
    .map((candidate) => {
      const known = candidate.toLowerCase();
      const sharesStem = Math.min(typed.length, known.length) >= 3 && typed.startsWith(known.replace(/s$/, ''));
      return { candidate, edits: Math.min(distance(typed, known), sharesStem ? 2 : Number.POSITIVE_INFINITY) };
    })
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, typed.length / 3) ? best.candidate : undefined;
}

/** `Intl.ListFormat` takes about 14 ms to load, and the lab file's schema calls this when most commands start. */
export function listOf(words: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  return bytes >= 2 ** 30 ? `${(bytes / 2 ** 30).toFixed(1)} GiB` : `${Math.ceil(bytes / 2 ** 20)} MiB`;
}

export function table(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

export function indent(text: string, columns: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(columns));
}

export function lastLines(text: string, amount: number): string[] {
  return text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .slice(-amount);
}

/** Text from files and nodes must not control the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function shellCommand(words: readonly string[]): string {
  return words.map(shellQuote).join(' ');
}
