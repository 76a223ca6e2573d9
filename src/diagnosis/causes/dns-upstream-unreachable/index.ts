import type { Cause } from '../cause.js';
import { likely, possible, showing, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 100,
  title: 'The name server that CoreDNS forwards to does not answer',
  chain: [
    "CoreDNS answers queries for names in the cluster. It forwards all other queries to the servers in the node's resolv.conf or in its Corefile.",
    'Those servers do not reply, so pods cannot resolve external names.',
  ],
  fix,
  test: {
    on: 'the node that runs CoreDNS',
    run: 'nslookup example.org <upstream-address>',
    expect:
      'It times out on the node too. If it answers, only pods cannot reach the server: check the pod range, IP forwarding and the firewall.',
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
