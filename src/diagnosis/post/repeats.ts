import type { Row } from './unwrap.js';

const MAX_PER_SHAPE = 50;

/** Times, counters and ids differ between repeats of one message. An address is part of what it says. */
const VARYING = /(\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}(?:\/\d\d?|:\d{1,4}\b)?)|[\da-f]{8,64}|\d{2,20}/g;

/** A long log says the same few things over and over, and only the first times need to be read. */
export function withoutRepeats(rows: Iterable<Row>): Row[] {
  const counts = new Map<string, number>();
  const kept: Row[] = [];
  for (const row of rows) {
    const shape = row.text.replace(VARYING, '$1');
    const count = (counts.get(shape) ?? 0) + 1;
    counts.set(shape, count);
    // An empty row is a separator, so it is kept however often it appears.
    if (row.text === '' ? kept.at(-1)?.text !== '' : count <= MAX_PER_SHAPE) kept.push(row);
  }
  return kept;
}
