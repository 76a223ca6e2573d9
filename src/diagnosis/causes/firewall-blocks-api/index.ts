import type { Cause } from '../cause.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 400,
  title: "A firewall blocks the API server's port",
  chain: [
    "The control plane's firewall rejects or drops TCP port 6443 from other nodes or from pods.",
    'They get "no route to host" or a timeout. Ping still works, and kubectl works on the control plane.',
  ],
  fix,
  test: {
    on: 'a worker',
    run: 'ping -c 1 <control-plane-address>; curl -km 5 https://<control-plane-address>:6443/version',
    expect: 'Ping works, and curl fails.',
  },
  leadsTo: ['kube-proxy-broken', 'service-route-missing'],
  inCluster,
  inPost,
  prior: {
    fits: {
      apiUnreachable: 5,
      joinHangs: 3,
      serviceUnreachable: 2,
      dnsCrashes: 1,
      agentDownOnWorkers: 2,
      kubeletUnreachable: 1.5,
    },
    clues: { firewallOn: 3, redHat: 1.5, cloud: 1.5, firewallOff: 0.2, portAnswers: 0.1 },
  },
};
