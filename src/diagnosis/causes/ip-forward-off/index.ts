import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 260,
  title: 'The kernel does not forward packets',
  chain: [
    "A node is its pods' router, and with net.ipv4.ip_forward at 0 it routes nothing.",
    'kubeadm refuses to start. On a running node, pods reach nothing beyond it.',
  ],
  fix: [
    {
      on: 'the affected node',
      to: 'Turn forwarding on, now and at every boot.',
      run: ["echo 'net.ipv4.ip_forward = 1' > /etc/sysctl.d/99-zz-forward.conf", 'sysctl --system'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'sysctl net.ipv4.ip_forward',
    expect: 'It is 0.',
  },
  leadsTo: ['dns-upstream-unreachable'],
  inCluster,
  inPost: ({ printed }) =>
    certain(printed(/ERROR FileContent--proc-sys-net-ipv4-ip_forward/)) ??
    likely(
      printed(
        /ip_forward(?: contents are not set to 1|(?: = |\n)0)|all[./]forwarding(?: = |\n)0|IPv4 forwarding is disabled/,
      ),
    ),
  prior: {
    fits: { egressFails: 2, crossNodeLoss: 0.8, nodePortFails: 1, outsideNamesFail: 0.8, dnsFails: 0.3 },
    inWords: /(?:ip_forward|ip forwarding) is (?:set to )?(?:0|off|disabled)/i,
  },
};
