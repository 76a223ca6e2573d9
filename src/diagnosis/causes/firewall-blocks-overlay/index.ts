import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 280,
  title: 'A firewall drops the traffic between pods',
  chain: [
    'Pod traffic crosses nodes in a tunnel: UDP 8472 for flannel; TCP 179 with IP-in-IP, or UDP 4789, for Calico.',
    'A firewall on a node or between nodes drops it, or refuses to forward for pods.',
    'Pods on other nodes do not answer, and DNS fails wherever CoreDNS is not local.',
  ],
  fix: [
    {
      on: 'every node',
      only: 'firewalld',
      to: 'With firewalld, trust the other nodes and the pods.',
      run: [
        'firewall-cmd --permanent --zone=trusted --add-source=<node-range> --add-source=<pod-range>',
        'firewall-cmd --reload',
      ],
    },
    {
      on: 'every node',
      only: 'ufw',
      to: "With ufw, allow the other nodes and the pods. In a cloud, also open the tunnel's ports in the security group.",
      run: ['ufw allow from <node-range>', 'ufw allow from <pod-range>', 'ufw route allow from <pod-range>'],
    },
  ],
  test: {
    on: 'every node',
    run: "systemctl is-active firewalld; ufw status; iptables -S | grep -E 'DROP|REJECT' | grep -v KUBE",
    expect: "A firewall is on, and nothing lets the tunnel's port through.",
  },
  inCluster,
  inPost,
  prior: {
    fits: {
      crossNodeLoss: 4,
      dnsFails: 3,
      bgpDown: 4,
      onlyServicesFail: 1,
      nodePortFails: 2,
      egressFails: 1.5,
      outsideNamesFail: 1,
      serviceUnreachable: 1,
      kubeletUnreachable: 2,
    },
    clues: { firewallOn: 3, redHat: 1.5, cloud: 1.5, firewallOff: 0.25, oneNode: 0.4 },
  },
};
