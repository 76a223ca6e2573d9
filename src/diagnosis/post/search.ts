import { redact } from '../../util/redact.js';
import type { Line } from './lines.js';

export interface Quote {
  line: number;
  text: string;
}

export interface Match extends Quote {
  groups: string[];
  /** The line on which it begins. */
  at: Line;
}

/**
 * Patterns ignore case, and may hold <ip>, <range> and <name>. They have no unbounded repetition, which is what
 * keeps the time linear. A match that one command's output repeats is given once.
 */
export interface Search {
  /** Finds a program's message however it was wrapped or quoted: spaces and quotation marks do not count. */
  printed(pattern: RegExp): Match[];
  /** Finds words, as in prose, tables and files. A space also matches a line's end, and a dot does not. */
  written(pattern: RegExp): Match[];
}

const OCTET = String.raw`(?:\d{1,3}|[x*]{1,3})`;
const IP = String.raw`(?<!\d\.?)\d{1,3}\.${OCTET}\.${OCTET}\.${OCTET}(?!\d)`;
const TOKENS: Record<string, string> = { ip: IP, range: String.raw`${IP}/\d\d?`, name: String.raw`[\w.-]{1,63}?` };

/** Rules compare matches with each other, so their number must not grow with the text. */
const MAX_MATCHES = 300;
const QUOTE_LENGTH = 220;

export function searchIn(lines: Line[]): Search {
  const squeezed = lines.map(({ text, startsEntry, isCommand }, index) => {
    // A message in a grep command is not evidence of that message.
    const shown = isCommand ? text.replace(/\be?grep .*/, '') : text;
    const gap = /^\d/.test(text) && /\d/.test(lines[index - 1]?.text.at(-1) ?? '') ? ' ' : '';
    return `${startsEntry ? '\n' : gap}${shown.replace(/["'\\]|(?<!\d) | (?!\d)/g, '')}`;
  });
  const spaced = lines.map(({ text }) => `${text}\n`);
  return {
    printed: finder(lines, squeezed, (source) => source.replace(/[ "']/g, '')),
    written: finder(lines, spaced, (source) => source.replace(/(\[(?:\\.|[^\]\\])*\])| /g, (_, set) => set ?? '\\s')),
  };
}

function finder(lines: Line[], pieces: string[], adapt: (source: string) => string): (pattern: RegExp) => Match[] {
  const text = pieces.join('');
  let length = 0;
  const ends = Uint32Array.from(pieces, (piece) => (length += piece.length));
  return ({ source }) => {
    const filled = adapt(source).replace(/<(ip|range|name)>/g, (_, token: string) => TOKENS[token] ?? '');
    const found = new Map<string, Match>();
    for (const match of text.matchAll(new RegExp(filled, 'gim'))) {
      const first = indexAt(ends, match.index);
      const at = lines[first];
      const groups = match.slice(1).map((group) => group ?? '');
      // Typing a command again is a new attempt.
      const key = `${at?.isCommand ? at.number : at?.origin}\n${groups.length > 0 ? groups : match[0]}`;
      if (!at || found.has(key)) continue;
      const spanned = lines.slice(first, indexAt(ends, match.index + match[0].length - 1) + 1);
      const share = (match.index - (ends[first - 1] ?? 0)) / (pieces[first]?.length ?? 1);
      const quote = quoteOf(at.number, spanned.map((line) => line.text).join(' '), share * at.text.length);
      found.set(key, { ...quote, groups, at });
      if (found.size === MAX_MATCHES) break;
    }
    return [...found.values()];
  };
}

/** The piece that holds an offset. */
function indexAt(ends: Uint32Array, offset: number): number {
  let [low, high] = [0, ends.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ends[middle] ?? 0) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The part of a text around a position. Secrets go first: one that is cut in two is no longer recognised. */
export function quoteOf(line: number, text: string, position = 0): Quote {
  const whole = redact(text);
  if (whole.length <= QUOTE_LENGTH) return { line, text: whole };
  const wanted = Math.max(0, Math.min(position - QUOTE_LENGTH / 2, whole.length - QUOTE_LENGTH));
  const space = whole.indexOf(' ', wanted);
  const start = wanted > 0 && space >= 0 && space < wanted + 30 ? space + 1 : Math.floor(wanted);
  const end = start + QUOTE_LENGTH;
  return { line, text: `${start > 0 ? '…' : ''}${whole.slice(start, end)}${end < whole.length ? '…' : ''}` };
}
