import type { LabSpec } from '../labfile/schema.js';

/** Linux turns IPv6 off on a device with a smaller MTU. */
export const MIN_IPV6_MTU = 1280;

/** The bytes that the pod network adds to each packet. Calico tunnels IPv6 in IPv6, whose header is 20 longer. */
export function tunnelOverhead({ cni, calico }: Pick<LabSpec, 'cni' | 'calico'>, isDualStack: boolean): number {
  return cni === 'calico' ? { vxlan: isDualStack ? 70 : 50, ipip: 20, none: 0 }[calico.encapsulation] : 50;
}
