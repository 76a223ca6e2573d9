import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 400,
  title: "A firewall blocks the API server's port",
  chain: [
    "The control plane's firewall rejects or drops TCP 6443 from other nodes or from pods.",
    'They get "no route to host" or a time-out, while ping works and so does kubectl on the control plane.',
  ],
  fix: [
    {
      on: 'each control plane',
      only: 'firewalld',
      to: "With firewalld, open the API server's and the kubelet's ports.",
      run: ['firewall-cmd --permanent --add-port=6443/tcp --add-port=10250/tcp', 'firewall-cmd --reload'],
    },
    {
      on: 'each control plane',
      only: 'ufw',
      to: 'With ufw, open the ports of the API server and the kubelet. In a cloud, also open them in the security group.',
      run: ['ufw allow 6443,10250/tcp'],
    },
  ],
  test: {
    on: 'a worker',
    run: 'ping -c 1 <control-plane-address>; curl -km 5 https://<control-plane-address>:6443/version',
    expect: 'The ping is answered, and curl fails.',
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
