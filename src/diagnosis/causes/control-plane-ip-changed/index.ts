import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 210,
  title: "The control plane's address has changed",
  chain: [
    'kubeadm writes the address into the manifests, the certificates and every kubeconfig.',
    'The machine now has another, usually from DHCP.',
    'etcd cannot listen on the old one, the API server does not start, and clients dial an address that is gone.',
  ],
  fix: [
    {
      on: 'the control plane',
      to: 'Give the old address back. Then make it permanent, in netplan or NetworkManager or as a DHCP reservation.',
      run: ['ip address add <old-address>/<prefix-length> dev <cluster-nic>', 'systemctl restart kubelet'],
    },
  ],
  test: {
    on: 'the control plane',
    run: 'grep server: /etc/kubernetes/admin.conf; ip -brief address',
    expect: "No NIC has the server's address.",
  },
  leadsTo: ['kube-proxy-broken', 'cert-san-missing', 'firewall-blocks-api', 'apiserver-wrong-advertise-address'],
  inCluster,
  inPost,
  prior: {
    fits: { apiUnreachable: 3, apiRefuses: 1, controlPlaneRestarts: 0.5 },
    clues: { afterMove: 5, afterReboot: 2 },
  },
};
