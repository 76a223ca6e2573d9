import type { Cause } from '../cause.js';
import { likely, possible, showing, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 340,
  title: 'iptables drops forwarded packets by default',
  chain: [
    'Docker and ufw both set the policy of the FORWARD chain to DROP.',
    "No rule accepts the pods' packets, so the node does not forward them.",
    'NodePorts time out from other machines, and pods cannot reach anything outside their node.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'iptables -L FORWARD -nv | head -1',
    expect: 'The policy is DROP, and its packet count grows with each attempt.',
  },
  leadsTo: ['dns-upstream-unreachable'],
  inCluster,
  inPost: (post) => {
    const drops = post.printed(/Chain FORWARD \(policy DROP|(?:-P |:)FORWARD DROP/);
    // Pod networks usually accept their own traffic, so the policy alone is no fault.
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
