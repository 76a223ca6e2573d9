import { addressOf } from '../../post/address.js';
import type { Cause } from '../cause.js';
import { because, certain, likely } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 360,
  title: 'The bridge cni0 still has an address from an earlier setup',
  chain: [
    '`kubeadm reset` leaves the bridge cni0 in place, with its address.',
    'The node now has another pod range, and the bridge plugin refuses to change the address.',
    'New pods stay in ContainerCreating.',
  ],
  fix: [
    {
      on: 'the affected node',
      to: 'Delete the bridge. The next pod makes it again.',
      run: ['ip link delete cni0'],
    },
    {
      on: 'a machine where kubectl works',
      to: 'Recreate the pods that were attached to it, beginning with CoreDNS.',
      run: ['kubectl -n kube-system rollout restart deployment coredns'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'ip -brief address show cni0; cat /run/flannel/subnet.env',
    expect: "The bridge's address is not in the node's pod range, FLANNEL_SUBNET.",
  },
  inCluster,
  inPost: ({ printed, written, ranges }) => {
    const own = ranges.slices.at(-1);
    const stray = written(/inet (<ip>)\/\d\d .{0,50}(?:cni0|cbr0|kube-bridge)$|^cni0 (?:UP|DOWN) (<ip>)/).filter(
      ({ groups }) => {
        const address = addressOf(groups.join(''));
        return own && address && ranges.slices.length === 1 && !own.range.overlaps(address);
      },
    );
    return (
      certain(printed(/already has an IP address different|failed to set bridge addr: "cni0" already/)) ??
      likely(stray, ranges.slices, because("The bridge's address is not in the node's pod range."))
    );
  },
};
