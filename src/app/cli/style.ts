import { styleText } from 'node:util';

const STYLES = {
  pass: { symbol: '✓', colour: 'green' },
  fail: { symbol: '✗', colour: 'red' },
  warn: { symbol: '!', colour: 'yellow' },
  unknown: { symbol: '?', colour: 'yellow' },
  skipped: { symbol: '-', colour: 'gray' },
} as const;

export type Status = keyof typeof STYLES;

export function mark(status: Status): string {
  return coloured(status, STYLES[status].symbol, process.stderr);
}

/** Colour only adds to words and symbols that say the same. */
export function coloured(status: Status, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? styleText(STYLES[status].colour, text, { validateStream: false }) : text;
}
