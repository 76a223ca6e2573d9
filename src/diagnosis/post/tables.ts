import type { Range } from '../../util/range.js';
import { AGENT_POD } from '../facts/names.js';
import { addressOf } from './address.js';
import { pattern } from './patterns.js';
import type { Match, Search } from './search.js';

export interface PodRow extends Match {
  namespace: string;
  name: string;
  isReady: boolean;
  status: string;
  restarts: number;
  /** Days or more, in which restarts add up. */
  isOld: boolean;
  address?: Range;
  node: string;
}

export interface NodeRow extends Match {
  name: string;
  isReady: boolean;
  isControlPlane: boolean;
  version: string;
  address?: Range;
}

// Rows are known by their cells, since headings are often left out and columns collapsed.
const WORD = /[a-z0-9][\w.-]{0,80}/;
const AGE = /\d[\dsmhdy]{1,7}|<invalid>/;
const POD = pattern`(?<!\S)(?:([a-z][a-z-]{1,40})[ ])?(?:pod?/)?(${WORD}) (\d\d?)/(\d\d?) ([a-z][\w:/]{3,40})(?: (\d{1,5})(?: \([^()]{1,16}\))?(?: (${AGE})(?: (<ip>|<none>) (${WORD}))?)?)?`;
const ROLES = /<none>|(?:control-?plane|master|worker|node|etcd)[a-z,-]{0,40}/;
const NODE = pattern`(?<!\S)(?:node/)?(${WORD}) (Ready|NotReady)(?:,(\w{1,20}))? (?:(${ROLES}) )?${AGE}(?: (v1\.\d\d?)\S{0,30}(?: (<ip>))?)?`;

export function podsIn({ written }: Search): PodRow[] {
  return written(POD).flatMap((match) => {
    const [namespace = '', name = '', ready, wanted, status = '', restarts, age = '', address = '', node = ''] =
      match.groups;
    if (!/^[A-Z]/.test(status)) return [];
    const cells = { namespace, name, status, node, restarts: Number(restarts), address: addressOf(address) };
    return [{ ...match, ...cells, isOld: /[dy]/.test(age), isReady: ready === wanted && status === 'Running' }];
  });
}

export function nodesIn({ written }: Search): NodeRow[] {
  return written(NODE).map((match) => {
    const [name = '', status, extra = '', roles = '', version = '', address = ''] = match.groups;
    const states = { isReady: status === 'Ready', isControlPlane: /master|control/.test(`${extra} ${roles}`) };
    return { ...match, ...states, name, version, address: addressOf(address) };
  });
}

/** Such a pod has its node's address. */
export function isOnHostNetwork({ name }: PodRow): boolean {
  return /^(?:etcd-|kube-(?:apiserver|controller|scheduler|proxy))/.test(name) || AGENT_POD.test(name);
}

export const isDns = ({ name }: PodRow): boolean => /^(?:coredns|kube-dns)/.test(name);

export const isControlPlane = ({ name }: PodRow): boolean =>
  /^(?:etcd|kube-(?:apiserver|scheduler|controller))/.test(name);

export const isCrashing = ({ status }: PodRow): boolean => /CrashLoop|^(?:Init:)?Error$/.test(status);

/** The rows of a listing that was not filtered, so a pod that is not in it does not exist. */
export function fullListing(pods: PodRow[]): PodRow[] {
  const unfiltered = pods.filter(
    ({ at }) => !/grep(?! -v (?!Running))|head|tail| -l |--(?:field-)?selector/.test(at.origin),
  );
  return unfiltered.some(isControlPlane) && unfiltered.some(isDns) ? unfiltered : [];
}
