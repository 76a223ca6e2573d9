import type { Cause } from '../cause.js';
import { likely, possible, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 100,
  title: 'The name server that CoreDNS forwards to does not answer',
  chain: [
    "CoreDNS answers for the cluster's own names, and forwards all others to the servers in the node's resolv.conf or in its Corefile.",
    'Those queries get no reply, so outside names fail in pods.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'Put a server that answers in the line "forward . /etc/resolv.conf", in place of the file or address there.',
      run: [
        'kubectl -n kube-system edit configmap coredns',
        'kubectl -n kube-system rollout restart deployment coredns',
      ],
    },
  ],
  test: {
    on: 'the node that runs CoreDNS',
    run: 'nslookup example.org <upstream-address>',
    expect:
      "It times out here too. If it answers, the fault is in the pods' way out: their range, forwarding or a firewall.",
  },
  inCluster,
  inPost: (post) => {
    const unanswered = post.printed(
      /(?:plugin\/errors|unreachable backend|failure to forward request|\[ERROR\] \d).{0,300}?(?:->|dial (?:udp|tcp) )(?!127\.)<ip>:53: .{0,12}?(?:i\/o timeout|refused|no route|unreachable)/,
    );
    // Pods that reach nothing do not reach the name server either.
    const noWayOut = showing(post, 'serviceUnreachable', 'crossNodeLoss', 'egressFails');
    // On Red Hat, "no route to host" is most often firewalld's answer.
    const rejected =
      post.circumstances.redHat.length > 0 ? unanswered.filter(({ text }) => text.includes('no route')) : [];
    return likely(unless([...noWayOut, ...rejected], unanswered)) ?? possible(unanswered);
  },
  prior: { fits: { outsideNamesFail: 6, dnsFails: 1 } },
};
