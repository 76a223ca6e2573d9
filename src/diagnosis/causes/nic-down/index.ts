import type { Cause } from '../cause.js';
import { likely, showing } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 410,
  title: 'A network interface that the cluster uses is down',
  chain: [
    'The interface was set down, or its cable is not connected.',
    'The kernel removes its routes, and the network manager may remove its address too.',
    'So this node and the other nodes cannot reach each other.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'ip -brief link',
    expect: 'The interface of the cluster network, or of the tunnel, is DOWN.',
  },
  leadsTo: ['kubelet-wrong-node-ip', 'cni-wrong-interface', 'service-route-missing', 'dns-upstream-unreachable'],
  inCluster,
  // Many machines have a spare interface that is down. A spare one has no address.
  inPost: (post) => likely(post.written(/^(?:eth|en)\w{1,12} DOWN \d{1,3}\.\d{1,3}\./), showing(post)),
};
