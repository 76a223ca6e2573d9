import { calico } from './calico.js';
import type { Cni } from './cni.js';
import { flannel } from './flannel.js';
import { vxlan } from './vxlan.js';

/** The values of `cni`. Add a name here, and the compiler lists what it lacks. */
export const CNI_NAMES = ['flannel', 'calico', 'vxlan', 'none'] as const;
export type CniName = (typeof CNI_NAMES)[number];

const none: Cni = {
  images: [],
  isInstalled: false,
  usesBridge: false,
  listsNodeAddresses: false,
  tunnel: () => undefined,
  overhead: () => 0,
  nodeFiles: [],
};

export const CNIS: Record<CniName, Cni> = { flannel, calico, vxlan, none };
