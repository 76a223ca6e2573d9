import { Range } from '../../util/range.js';
import { count } from '../../util/text.js';
import type { Problem, Violation } from '../labfile/problem.js';
import { type LabSpec, labSchema } from '../labfile/schema.js';

type Key = keyof LabSpec['network']['ipv6'];
export type Ranges6 = Record<Key, Range>;

export const POD_PREFIX_PER_NODE_6 = 64;
const KEYS: Key[] = ['nodes', 'services', 'pods'];
const ROUTABLE = ['fc00::/7', '2000::/3'].map(Range.of);

/** Returns no ranges unless the lab is dual-stack. An invalid range is replaced by its suggestion. */
export function planRanges6(spec: LabSpec): { ranges?: Ranges6; problems: Problem[] } {
  if (!spec.network.dualStack) return { problems: [] };
  const written = spec.network.ipv6;
  const defaults = labSchema.parse({}).network.ipv6;
  const ranges: Partial<Ranges6> = {};
  const problems = KEYS.flatMap((key) => {
    const range = Range.parse(written[key], 6);
    const problem = problemOf(key, written[key], spec, ranges);
    if (range && !problem) {
      ranges[key] = range;
      return [];
    }
    // No valid range is larger than a /48, so two ranges cannot overlap all four options.
    const options = [defaults[key], ...['fd01', 'fdee', 'fc01'].map((start) => defaults[key].replace('fd00', start))];
    const suggestion =
      [...(range ? [String(range)] : []), ...options].find((one) => !problemOf(key, one, spec, ranges)) ??
      defaults[key];
    ranges[key] = Range.of(suggestion);
    const [id, what, why] = problem as Violation;
    const message = `the IPv6 range for ${key}, ${written[key]}, ${what}.`;
    return [{ id, message, why, path: ['network', 'ipv6', key], fix: `Use "${suggestion}".`, suggestion }];
  });
  return { ranges: ranges as Ranges6, problems };
}

function problemOf(key: Key, text: string, spec: LabSpec, accepted: Partial<Ranges6>): Violation | undefined {
  const range = Range.parse(text, 6);
  if (!range)
    return ['invalid-range', 'is not an IPv6 range', 'A range is an address, a slash, and a prefix length up to 128.'];
  if (Range.parseAddress(text.replace(/\/.*/, ''), 6)?.at(0) !== range.at(0)) {
    return ['host-bits-set', `has host bits set: it means ${range}`, 'All bits after the prefix must be zero.'];
  }
  if (!ROUTABLE.some((routable) => routable.contains(range))) {
    return [
      'reserved-range',
      'is neither private nor global',
      'The kernel does not route these addresses in the normal way.',
    ];
  }
  const nodes = spec.controlPlanes + spec.workers;
  const sizes: Record<Key, [shortest: number, longest: number, why: string]> = {
    nodes: [48, 120, 'It must be from a /48 to a /120.'],
    services: [108, 124, 'kubeadm accepts sizes from /108 to /124.'],
    pods: [
      POD_PREFIX_PER_NODE_6 - 16,
      POD_PREFIX_PER_NODE_6 - Math.ceil(Math.log2(nodes)),
      `Each of ${count(nodes, 'node')} needs a /${POD_PREFIX_PER_NODE_6}, and kubeadm accepts at most a /48.`,
    ],
  };
  const [shortest, longest, why] = sizes[key];
  if (range.prefix < shortest || range.prefix > longest) {
    return [`${key.slice(0, -1)}-range-size`, `is too ${range.prefix < shortest ? 'large' : 'small'}`, why];
  }
  const [other, taken] = Object.entries(accepted).find(([, one]) => one.overlaps(range)) ?? [];
  return other
    ? ['range-overlap', `overlaps ${taken}, the range for ${other}`, 'Both would get the same addresses.']
    : undefined;
}
