import { AGENT_PODS } from '../facts/names.js';
import type { Match, Search } from './search.js';
import type { PodRow } from './tables.js';

// Multus only calls other pod networks, so it is not an agent.
const PODS = { ...AGENT_PODS, multus: /^(?:kube-)?multus/ };

/** vxlan is the network that is built into lab, which has no pods. */
export type AddOn = keyof typeof PODS | 'vxlan';

export interface Mention extends Match {
  addOn: AddOn;
}

export function addOnsIn({ written }: Search): Mention[] {
  return written(new RegExp(`(${Object.keys(PODS).join('|')})|lab-(vxlan)|(vxlan)\\.conf`)).map((match) => ({
    ...match,
    addOn: match.groups.join('').toLowerCase() as AddOn,
  }));
}

export function addOnsOf({ name }: PodRow): AddOn[] {
  return Object.entries(PODS).flatMap(([addOn, start]) => (start.test(name) ? [addOn as AddOn] : []));
}

export const isAddOn = (pod: PodRow): boolean => addOnsOf(pod).length > 0;
