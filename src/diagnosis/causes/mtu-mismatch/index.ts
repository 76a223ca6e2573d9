import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 310,
  title: 'Large packets are lost on the way',
  chain: [
    "A NIC or the pod network's tunnel sends larger packets than some link on the path carries, and nothing reports the loss.",
    'Pings and TCP handshakes are small, and pass.',
    'TLS handshakes and large replies hang.',
  ],
  fix: [
    {
      on: 'every node',
      to: "Set the NIC's MTU to what the path carries, and make that permanent in its network settings.",
      run: ['ip link set <cluster-nic> mtu <path-mtu>'],
    },
    {
      on: 'a machine where kubectl works',
      to: "Restart the add-on, and then your pods. flannel derives its MTU; Calico's veth_mtu must be 50 below the NIC's.",
      run: ['kubectl -n kube-flannel rollout restart daemonset kube-flannel-ds'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'ping -c 3 -M do -s 1472 <other-node-address>',
    expect: 'No reply comes, though a plain ping is answered.',
  },
  inCluster,
  inPost,
  prior: {
    fits: { largeTransfersHang: 8, handshakeHangs: 3, joinHangs: 1.5, crossNodeLoss: 0.3 },
    clues: { tunnelledNetwork: 3, portAnswers: 3 },
    inWords: /different MTUs?|MTUs? (?:differ|mismatch)/i,
  },
};
