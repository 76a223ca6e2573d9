import { CNIS } from '../cni/index.js';
import { guestOf } from '../guests.js';
import type { KeyPath, Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';

/** Linux turns IPv6 off on a device with a smaller MTU. */
const MIN_IPV6_MTU = 1280;

/** Keys that are each fine, and cannot hold together. */
export function topologyProblems({ network, ...spec }: LabSpec): Problem[] {
  const isShared = network.mode === 'shared-nat';
  const clash = (path: KeyPath, message: string, why: string, suggestion: string | number): Problem => ({
    id: 'conflicting-keys',
    path,
    message,
    why,
    fix: `Use ${suggestion}.`,
    suggestion,
  });
  const notShared = (what: string, why: string): Problem =>
    clash(['network', 'mode'], `\`shared-nat\` is not supported ${what}.`, why, 'internal');
  const overhead = CNIS[spec.cni].overhead(
    { flannelBackend: spec.flannel.backend, calico: spec.calico },
    network.dualStack,
  );
  return [
    network.dualStack &&
      network.mtu - overhead < MIN_IPV6_MTU &&
      clash(
        ['network', 'mtu'],
        `pods would have an MTU of ${network.mtu - overhead}, and IPv6 needs at least ${MIN_IPV6_MTU}.`,
        `The tunnel takes ${overhead} bytes of each packet.`,
        MIN_IPV6_MTU + overhead,
      ),
    network.clusterNic === 3 &&
      !network.decoy &&
      clash(
        ['network', 'clusterNic'],
        'there is no third NIC.',
        'A node has one only where `decoy` names its range.',
        2,
      ),
    spec.apiEndpoint === 'shared' &&
      spec.controlPlanes < 3 &&
      clash(
        ['controlPlanes'],
        'a shared endpoint needs three control planes.',
        'etcd needs a majority, so of two neither can be lost.',
        3,
      ),
    isShared && network.decoy !== undefined && notShared('with a decoy', 'It means one NIC for each node.'),
    isShared &&
      (spec.box !== undefined || guestOf(spec).usesIgnition) &&
      notShared(
        'with a box or Flatcar',
        'Those are set up over SSH, which needs the address that the set-up would give.',
      ),
  ].filter((problem) => typeof problem === 'object');
}
