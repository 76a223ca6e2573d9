import type { Cause } from '../cause.js';
import { likely, possible, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 340,
  title: 'iptables drops forwarded packets by default',
  chain: [
    'Docker sets the policy of the FORWARD chain to DROP, and so does ufw.',
    "No rule accepts the pods' packets, so the node does not pass them on.",
    'NodePorts time out from other machines, and pods reach nothing beyond their node.',
  ],
  fix: [
    {
      on: 'every node',
      to: "Accept the pods' traffic. To keep that after a reboot, save the rules, for instance with iptables-persistent.",
      run: ['iptables -A FORWARD -s <pod-range> -j ACCEPT', 'iptables -A FORWARD -d <pod-range> -j ACCEPT'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'iptables -L FORWARD -nv | head -1',
    expect: 'The policy is DROP, and its count of packets grows with each try.',
  },
  leadsTo: ['dns-upstream-unreachable'],
  inCluster,
  inPost: (post) => {
    const drops = post.printed(/Chain FORWARD \(policy DROP|(?:-P |:)FORWARD DROP/);
    // Add-ons usually accept their own traffic, so the policy alone is no fault.
    const blocked = showing(post, 'nodePortFails', 'egressFails', 'crossNodeLoss', 'outsideNamesFail', 'dnsFails');
    const isUnused = post.printed(
      /(?:policy DROP 0 packets|FORWARD DROP \[0:0\])[\s\S]{0,900}?(?:KUBE|FLANNEL|cali)-F/,
    );
    return likely(unless(isUnused, drops), blocked) ?? possible(drops);
  },
  prior: {
    fits: {
      nodePortFails: 4,
      egressFails: 3,
      crossNodeLoss: 1.5,
      outsideNamesFail: 1,
      dnsFails: 0.6,
      serviceUnreachable: 0.4,
    },
    clues: { docker: 2 },
    inWords: /FORWARD\b.{0,30}policy.{0,20}DROP/i,
  },
};
