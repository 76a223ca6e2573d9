import type { KeyPath, Problem } from '../labfile/problem.js';
import type { LabSpec } from '../labfile/schema.js';
import { MIN_IPV6_MTU, tunnelOverhead } from './mtu.js';
import type { ProviderName } from './plan.js';

/** Keys that are each fine, and cannot hold together. */
export function topologyProblems({ network, ...spec }: LabSpec, provider: ProviderName | undefined): Problem[] {
  const isShared = network.mode === 'shared-nat';
  const clash = (
    path: KeyPath,
    message: string,
    why: string,
    suggestion: string | number,
    id = 'conflicting-keys',
  ): Problem => ({
    id,
    path,
    message,
    why,
    fix: `Use ${suggestion}.`,
    suggestion,
  });
  const notShared = (what: string, why: string, id?: string): Problem =>
    clash(['network', 'mode'], `\`shared-nat\` is not supported ${what}.`, why, 'internal', id);
  const overhead = tunnelOverhead(spec, network.dualStack);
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
      (spec.box !== undefined || spec.os === 'flatcar') &&
      notShared(
        'with a box or Flatcar',
        'Those are set up over SSH, which needs the address that the set-up would give.',
      ),
    isShared &&
      provider === 'libvirt' &&
      notShared(
        'on libvirt',
        'vagrant-libvirt finds a machine by its DHCP lease, and these have fixed addresses.',
        'needs-other-provider',
      ),
  ].filter((problem) => typeof problem === 'object');
}
