import type { Range } from '../../util/range.js';
import type { ProviderName } from '../providers.js';
import type { NatNetwork, SourceName } from './plan.js';
import type { Versions } from './versions.js';

/** What planning needs to know beyond the lab file. */
export interface Environment {
  /** If undefined, the lab must be valid on every provider. */
  provider?: ProviderName;
  source?: SourceName;
  id?: string;
  /** The versions of an existing lab. If undefined, they come from the current tables. */
  versions?: Versions;
  /** What the provider chose when the lab was made. */
  nat?: NatNetwork;
  /** Networks that the host can reach without its default route, except through the lab's own adapter. */
  hostRoutes?: { range: string; device: string }[];
  /** The ranges that VirtualBox allows for host-only networks. If undefined, it allows all. */
  hostOnlyRanges?: string[];
}

/** One NAT for all nodes, whose gateway also answers DNS, as in VirtualBox's "NAT Network". */
export function sharedNat(range: Range): NatNetwork {
  return { label: 'the shared NAT network', range: String(range), gateway: range.at(1), resolver: range.at(1) };
}
