import { CNIS } from '../cni/index.js';
import { guestOf } from '../guests.js';
import type { KeyPath, Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';

/** Linux turns IPv6 off on a device with a smaller MTU. */
const MIN_IPV6_MTU = 1280;

/** Keys that are valid alone, but conflict with each other. */
export function topologyProblems({ network, ...spec }: LabSpec): Problem[] {
  const isShared = network.mode === 'shared-nat';
  const conflict = (path: KeyPath, message: string, why: string, suggestion: string | number): Problem => ({
    id: 'conflicting-keys',
    path,
    message,
    why,
    fix: `Use ${suggestion}.`,
    suggestion,
  });
  const notShared = (what: string, why: string): Problem =>
    conflict(['network', 'mode'], `\`shared-nat\` is not supported ${what}.`, why, 'internal');
  const overhead = CNIS[spec.cni].overhead(
    { flannelBackend: spec.flannel.backend, calico: spec.calico },
    network.dualStack,
  );
  return [
    network.dualStack &&
      network.mtu - overhead < MIN_IPV6_MTU &&
      conflict(
        ['network', 'mtu'],
        `pods would have an MTU of ${network.mtu - overhead}, and IPv6 needs at least ${MIN_IPV6_MTU}.`,
        `The tunnel takes ${overhead} bytes of each packet.`,
        MIN_IPV6_MTU + overhead,
      ),
    network.clusterNic === 3 &&
      !network.decoy &&
      conflict(
        ['network', 'clusterNic'],
        'there is no third NIC.',
        'A node has a third NIC only if `decoy` is set.',
        2,
      ),
    spec.apiEndpoint === 'shared' &&
      spec.controlPlanes < 3 &&
      conflict(
        ['controlPlanes'],
        'a shared endpoint needs three control planes.',
        'etcd needs a majority of its members. With fewer than three, it stops when one fails.',
        3,
      ),
    isShared && network.decoy !== undefined && notShared('with a decoy', 'In this mode, each node has only one NIC.'),
    isShared &&
      (spec.box !== undefined || guestOf(spec).usesIgnition) &&
      notShared(
        'with a box or Flatcar',
        'These nodes are set up over SSH. In this mode, SSH works only after the setup.',
      ),
  ].filter((problem) => typeof problem === 'object');
}
