import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 380,
  title: "Traffic to Services leaves with the NAT NIC's address",
  chain: [
    'The kernel picks a source address before kube-proxy rewrites the destination.',
    "A Service's address has no route but the default one, so the source is the NAT NIC's.",
    'The packet reaches the API server over the cluster network, but the reply cannot find its way back.',
  ],
  fix: [
    {
      on: 'each worker',
      to: "Route the Services' range through the cluster NIC, and add that route to its network settings to keep it.",
      run: ['ip route add <service-range> dev <cluster-nic> src <node-address>'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'ip route get <api-service-address>',
    expect: '"src" is the NAT address, although `iptables-save -t nat` has rules for default/kubernetes.',
  },
  inCluster,
  inPost,
  prior: {
    fits: { serviceUnreachable: 1.2, agentDownOnWorkers: 2 },
    clues: { natNic: 3, serviceRulesPresent: 2, oneNode: 0 },
  },
};
