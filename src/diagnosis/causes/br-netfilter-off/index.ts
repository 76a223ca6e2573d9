import type { Cause } from '../cause.js';
import { certain, likely, possible, showing } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 130,
  title: 'Bridged traffic bypasses iptables',
  chain: [
    'Without the br_netfilter module and its sysctl, packets between pods on one bridge skip iptables.',
    "A reply from a Service's pod on the same node then keeps the pod's address, and the client discards it.",
    'flannel and older versions of kubeadm check for this, and refuse to start.',
  ],
  fix: [
    {
      on: 'every node',
      to: 'Load the module and set the sysctl, now and at every boot.',
      run: [
        'modprobe br_netfilter',
        'echo br_netfilter > /etc/modules-load.d/br_netfilter.conf',
        "echo 'net.bridge.bridge-nf-call-iptables = 1' > /etc/sysctl.d/99-zz-bridge.conf",
        'sysctl --system',
      ],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'sysctl net.bridge.bridge-nf-call-iptables',
    expect: 'It is 0, or there is no such file.',
  },
  inCluster,
  inPost: (post) =>
    certain(post.printed(/ERROR FileContent--proc-sys-net-bridge|Failed to check br_netfilter/)) ??
    likely(post.printed(/reply from unexpected source/)) ??
    likely(
      post.printed(/bridge-nf-call-iptables(?: contents are not set to 1| does not exist|: No such file|(?: = |\n)0)/),
    ) ??
    possible(post.printed(/bridge-nf-call-iptables is disabled/), showing(post, 'onlyServicesFail', 'dnsFails')),
  prior: {
    fits: { onlyServicesFail: 3, dnsFails: 1.2, flannelDown: 2, serviceUnreachable: 0.5 },
    clues: { oneNode: 2 },
    inWords: /br_netfilter.{0,20}(?:n(?:o|')t loaded|missing)|bridge-nf-call-iptables is (?:set to )?(?:0|off)/i,
  },
};
