import { addressOf } from '../../post/address.js';
import type { Cause } from '../cause.js';
import { because, certain, likely } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 360,
  title: 'The bridge cni0 still has an address from an earlier setup',
  chain: [
    '`kubeadm reset` does not remove the bridge cni0 or its address.',
    'The node now has a different pod range, and the bridge plugin does not change the address.',
    'New pods stay in ContainerCreating.',
  ],
  fix,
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
