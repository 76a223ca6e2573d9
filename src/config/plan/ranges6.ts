import { Range } from '../../util/range.js';
import { count } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import { type LabSpec, labSchema } from '../labfile/schema.js';
import type { Fault } from './range-rules.js';

type Key = keyof LabSpec['network']['ipv6'];
export type Ranges6 = Record<Key, Range>;

export const POD_PREFIX_PER_NODE_6 = 64;
const KEYS: Key[] = ['nodes', 'services', 'pods'];
const ROUTABLE = ['fc00::/7', '2000::/3'].map(Range.of);

/** Nothing unless the lab is dual-stack. A range that is refused is replaced by its suggestion. */
export function planRanges6(spec: LabSpec): { ranges?: Ranges6; problems: Problem[] } {
  if (!spec.network.dualStack) return { problems: [] };
  const written = spec.network.ipv6;
  const usual = labSchema.parse({}).network.ipv6;
  const ranges: Partial<Ranges6> = {};
  const problems = KEYS.flatMap((key) => {
    const range = Range.parse(written[key], 6);
    const fault = faultOf(key, written[key], spec, ranges);
    if (range && !fault) {
      ranges[key] = range;
      return [];
    }
    // No accepted range is wider than a /48, so two of them cannot be in the way of all four.
    const options = [usual[key], ...['fd01', 'fdee', 'fc01'].map((start) => usual[key].replace('fd00', start))];
    const suggestion =
      [...(range ? [String(range)] : []), ...options].find((one) => !faultOf(key, one, spec, ranges)) ?? usual[key];
    ranges[key] = Range.of(suggestion);
    return [{ ...(fault as Fault), path: ['network', 'ipv6', key], fix: `Use "${suggestion}".`, suggestion }];
  });
  return { ranges: ranges as Ranges6, problems };
}

function faultOf(key: Key, text: string, spec: LabSpec, settled: Partial<Ranges6>): Fault | undefined {
  const fault = (id: string, what: string, why: string): Fault => ({
    id,
    message: `the IPv6 range for ${key}, ${text}, ${what}.`,
    why,
  });
  const range = Range.parse(text, 6);
  if (!range)
    return fault(
      'invalid-range',
      'is not an IPv6 range',
      'A range is an address, a slash, and a prefix length up to 128.',
    );
  if (Range.parseAddress(text.replace(/\/.*/, ''), 6)?.at(0) !== range.at(0)) {
    return fault('host-bits-set', `has host bits set: it means ${range}`, 'All bits after the prefix must be zero.');
  }
  if (!ROUTABLE.some((routable) => routable.contains(range))) {
    return fault(
      'reserved-range',
      'is neither private nor global',
      'The kernel does not route these addresses like others.',
    );
  }
  const nodes = spec.controlPlanes + spec.workers;
  const sizes: Record<Key, [shortest: number, longest: number, why: string]> = {
    nodes: [48, 120, 'It must be from a /48 to a /120.'],
    services: [108, 124, 'kubeadm takes from a /108 to a /124.'],
    pods: [
      POD_PREFIX_PER_NODE_6 - 16,
      POD_PREFIX_PER_NODE_6 - Math.ceil(Math.log2(nodes)),
      `Each of ${count(nodes, 'node')} takes a /${POD_PREFIX_PER_NODE_6}, and kubeadm refuses a range larger than a /48.`,
    ],
  };
  const [shortest, longest, why] = sizes[key];
  if (range.prefix < shortest || range.prefix > longest) {
    return fault(`${key.slice(0, -1)}-range-size`, `is too ${range.prefix < shortest ? 'large' : 'small'}`, why);
  }
  const [other, taken] = Object.entries(settled).find(([, one]) => one.overlaps(range)) ?? [];
  return other
    ? fault('range-overlap', `overlaps ${taken}, the one for ${other}`, 'Both would get the same addresses.')
    : undefined;
}
