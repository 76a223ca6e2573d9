import { Range } from '../../util/range.js';
import type { LabFile } from '../labfile/index.js';
import type { Problem } from '../labfile/problem.js';
import { labSchema } from '../labfile/schema.js';
import type { Environment } from './environment.js';
import {
  allowedHostOnly,
  type Fault,
  fixedObstacles,
  labObstacle,
  overlapFaults,
  ownFaults,
  RANGE_LABELS,
  type RangeKey,
} from './range-rules.js';

export type Ranges = Record<Exclude<RangeKey, 'decoy'>, Range> & { decoy?: Range };

const USUAL_DECOY = '192.168.57.0/24';
const PRIVATE_RANGES = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16'].map(Range.of);

export function planRanges(file: LabFile, environment: Environment): { ranges: Ranges; problems: Problem[] } {
  const { spec } = file;
  const keys = (['nodes', 'services', 'pods', 'decoy'] as const).filter((key) => spec.network[key] !== undefined);
  const textOf = (key: RangeKey): string => spec.network[key] ?? '';
  const parsed = new Map(keys.map((key) => [key, Range.parse(textOf(key))]));
  // An overlap is blamed on the later of two ranges, and never on a default where the other one was written.
  const isWritten = (key: RangeKey): number => Number(file.lineOf(['network', key]) !== undefined);
  const order = keys.toSorted((a, b) => isWritten(a) - isWritten(b));

  const faultsOf = (key: RangeKey, range: Range, others: [RangeKey, Range | undefined][]): Fault[] => [
    ...ownFaults(key, range, spec, environment),
    ...overlapFaults(key, range, [
      ...fixedObstacles(key, spec, environment),
      ...others.flatMap(([other, taken]) => (taken && other !== key ? [labObstacle(key, other, taken)] : [])),
    ]),
  ];
  const faults = new Map(
    order.map((key, position) => {
      const range = parsed.get(key);
      const earlier = [...parsed].filter(([other]) => order.indexOf(other) < position);
      return [key, [...spellingFaults(key, textOf(key), range), ...(range ? faultsOf(key, range, earlier) : [])]];
    }),
  );

  // Suggestions must also work together, so each avoids the ones before it.
  const settled = [...parsed].filter(([key]) => faults.get(key)?.length === 0);
  const problems = order.flatMap((key) => {
    const found = faults.get(key) ?? [];
    if (found.length === 0) return [];
    const options = candidates(key, parsed.get(key), allowedHostOnly(spec, environment));
    const free = (taken: typeof settled): Range | undefined =>
      options.find((option) => faultsOf(key, option, taken).length === 0);
    const suggestion = free([...settled, ...parsed]) ?? free(settled);
    settled.push([key, suggestion]);
    const fix = suggestion ? `Use ${suggestion}, which is free.` : 'No usual range is free: use `mode: internal`.';
    return found.map((fault) => ({ ...fault, path: ['network', key], fix, suggestion: suggestion?.toString() }));
  });

  const rangeOf = (key: RangeKey): Range => parsed.get(key) ?? defaultRange(key);
  const decoy = parsed.has('decoy') ? rangeOf('decoy') : undefined;
  return { ranges: { nodes: rangeOf('nodes'), pods: rangeOf('pods'), services: rangeOf('services'), decoy }, problems };
}

function spellingFaults(key: RangeKey, written: string, range: Range | undefined): Fault[] {
  if (!range) {
    const why = 'A range is four numbers up to 255 without leading zeros, a slash, and a prefix length up to 32.';
    return [{ id: 'invalid-range', message: `${RANGE_LABELS[key]} "${written}" is not an IPv4 range.`, why }];
  }
  if (written.startsWith(`${range.at(0)}/`)) return [];
  const message = `${RANGE_LABELS[key]} ${written} has host bits set: it means ${range}.`;
  return [{ id: 'host-bits-set', message, why: `It runs from ${range.at(0)} to ${range.at(range.size - 1)}.` }];
}

/** Ranges to suggest, best first: what was meant, the default and its neighbours, then any private one. */
function candidates(key: RangeKey, meant: Range | undefined, allowed: Range[] = []): Range[] {
  const usual = defaultRange(key);
  const prefix = usual.prefix === 24 ? 24 : 16;
  const blocks = (start: Range, amount: number): Range[] => start.withPrefix(prefix).series(Math.min(amount, 256));
  const pools = [...(key === 'nodes' ? allowed : []), ...PRIVATE_RANGES];
  return [
    ...(meant ? [meant] : []),
    usual,
    ...blocks(usual, 8),
    ...pools.flatMap((pool) => blocks(pool, Math.ceil(2 ** (prefix - pool.prefix)))),
  ];
}

function defaultRange(key: RangeKey): Range {
  return Range.of(labSchema.parse({}).network[key] ?? USUAL_DECOY);
}
