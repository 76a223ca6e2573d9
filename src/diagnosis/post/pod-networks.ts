import { AGENT_PODS } from '../facts/names.js';
import type { Match, Search } from './search.js';
import type { PodRow } from './tables.js';

// Multus only calls other pod networks, so it is not an agent.
const PODS = { ...AGENT_PODS, multus: /^(?:kube-)?multus/ };

/** vxlan is the network that is built into lab, which has no pods. */
export type PodNetwork = keyof typeof PODS | 'vxlan';

export interface Mention extends Match {
  podNetwork: PodNetwork;
}

export function podNetworksIn({ written }: Search): Mention[] {
  return written(new RegExp(`(${Object.keys(PODS).join('|')})|lab-(vxlan)|(vxlan)\\.conf`)).map((match) => ({
    ...match,
    podNetwork: match.groups.join('').toLowerCase() as PodNetwork,
  }));
}

export function podNetworksOf({ name }: PodRow): PodNetwork[] {
  return Object.entries(PODS).flatMap(([podNetwork, start]) => (start.test(name) ? [podNetwork as PodNetwork] : []));
}

export const isPodNetworkPod = (pod: PodRow): boolean => podNetworksOf(pod).length > 0;
