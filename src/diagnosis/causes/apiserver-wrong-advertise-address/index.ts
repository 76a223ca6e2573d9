import type { Cause } from '../cause.js';
import { rebuild } from '../rebuild.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 230,
  title: 'The API server advertises an address that other nodes cannot reach',
  chain: [
    'Without --apiserver-advertise-address, kubeadm takes the address of the NIC that has the default route.',
    'On a VM that is the NAT NIC, which under VirtualBox is 10.0.2.15 on every node.',
    'The join command and the kubernetes Service lead there, so a worker ends up calling itself.',
  ],
  fix: rebuild('The address is in every certificate and kubeconfig', {
    on: 'the control plane',
    to: 'Name its address on the network that the nodes share.',
    run: ['kubeadm init --apiserver-advertise-address=<control-plane-address> --pod-network-cidr=<pod-range>'],
  }),
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl get endpoints kubernetes',
    expect: "The endpoint is the NAT address, not the control plane's on the cluster network.",
  },
  leadsTo: ['service-route-missing'],
  inCluster,
  inPost,
  prior: {
    fits: { serviceUnreachable: 1, apiUnreachable: 1, joinHangs: 1, agentDownOnWorkers: 2, initTimesOut: 1 },
    clues: { natNic: 3, advertisesOwnAddress: 0.1, oneNode: 0.1 },
  },
};
