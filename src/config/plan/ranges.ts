import { Range } from '../../util/range.js';
import type { LabFile } from '../labfile/index.js';
import type { Problem } from '../labfile/problem.js';
import { labSchema } from '../labfile/schema.js';
import type { Environment } from './environment.js';
import {
  allowedHostOnly,
  externalRanges,
  labRange,
  overlapProblems,
  ownProblems,
  RANGE_LABELS,
  type RangeKey,
  type RangeProblem,
} from './range-rules.js';

export type Ranges = Record<Exclude<RangeKey, 'decoy'>, Range> & { decoy?: Range };

const DEFAULT_DECOY = '192.168.57.0/24';
const PRIVATE_RANGES = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'].map(Range.of);

export function planRanges(file: LabFile, environment: Environment): { ranges: Ranges; problems: Problem[] } {
  const { spec } = file;
  const keys = (['nodes', 'services', 'pods', 'decoy'] as const).filter((key) => spec.network[key] !== undefined);
  const textOf = (key: RangeKey): string => spec.network[key] ?? '';
  const parsed = new Map(keys.map((key) => [key, Range.parse(textOf(key))]));
  // An overlap is reported for the later of two ranges. If only one is in the file, it is reported for that one.
  const isWritten = (key: RangeKey): number => Number(file.lineOf(['network', key]) !== undefined);
  const order = keys.toSorted((a, b) => isWritten(a) - isWritten(b));

  const problemsOf = (key: RangeKey, range: Range, others: [RangeKey, Range | undefined][]): RangeProblem[] => [
    ...ownProblems(key, range, spec, environment),
    ...overlapProblems(key, range, [
      ...externalRanges(key, spec, environment),
      ...others.flatMap(([other, taken]) => (taken && other !== key ? [labRange(key, other, taken)] : [])),
    ]),
  ];
  const problemsByKey = new Map(
    order.map((key, position) => {
      const range = parsed.get(key);
      const earlier = [...parsed].filter(([other]) => order.indexOf(other) < position);
      return [key, [...notationProblems(key, textOf(key), range), ...(range ? problemsOf(key, range, earlier) : [])]];
    }),
  );

  // Suggestions must also work together, so each avoids the ones before it.
  const accepted = [...parsed].filter(([key]) => problemsByKey.get(key)?.length === 0);
  const problems = order.flatMap((key) => {
    const found = problemsByKey.get(key) ?? [];
    if (found.length === 0) return [];
    const options = candidates(key, parsed.get(key), allowedHostOnly(spec, environment));
    const free = (taken: typeof accepted): Range | undefined =>
      options.find((option) => problemsOf(key, option, taken).length === 0);
    const suggestion = free([...accepted, ...parsed]) ?? free(accepted);
    accepted.push([key, suggestion]);
    const fix = suggestion ? `Use ${suggestion}, which is free.` : 'No private range is free. Use `mode: internal`.';
    return found.map((problem) => ({ ...problem, path: ['network', key], fix, suggestion: suggestion?.toString() }));
  });

  const rangeOf = (key: RangeKey): Range => parsed.get(key) ?? defaultRange(key);
  const decoy = parsed.has('decoy') ? rangeOf('decoy') : undefined;
  return { ranges: { nodes: rangeOf('nodes'), pods: rangeOf('pods'), services: rangeOf('services'), decoy }, problems };
}

function notationProblems(key: RangeKey, written: string, range: Range | undefined): RangeProblem[] {
  if (!range) {
    const why = 'A range is four numbers up to 255 without leading zeros, a slash, and a prefix length up to 32.';
    return [{ id: 'invalid-range', message: `${RANGE_LABELS[key]} "${written}" is not an IPv4 range.`, why }];
  }
  if (written.startsWith(`${range.at(0)}/`)) return [];
  const message = `${RANGE_LABELS[key]} ${written} has host bits set: it means ${range}.`;
  return [{ id: 'host-bits-set', message, why: `It runs from ${range.at(0)} to ${range.at(range.size - 1)}.` }];
}

/** Ranges to suggest, best first: the intended one, the default and its neighbours, then any private one. */
function candidates(key: RangeKey, meant: Range | undefined, allowed: Range[] = []): Range[] {
  const standard = defaultRange(key);
  const prefix = standard.prefix === 24 ? 24 : 16;
  const blocks = (start: Range, amount: number): Range[] => start.withPrefix(prefix).series(Math.min(amount, 256));
  const pools = [...(key === 'nodes' ? allowed : []), ...PRIVATE_RANGES];
  return [
    ...(meant ? [meant] : []),
    standard,
    ...blocks(standard, 8),
    ...pools.flatMap((pool) => blocks(pool, Math.ceil(2 ** (prefix - pool.prefix)))),
  ];
}

function defaultRange(key: RangeKey): Range {
  return Range.of(labSchema.parse({}).network[key] ?? DEFAULT_DECOY);
}
