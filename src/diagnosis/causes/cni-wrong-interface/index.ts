import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 50,
  title: 'The pod network uses the wrong NIC',
  chain: [
    'The network add-on chooses a NIC by itself: flannel takes the one with the default route, Calico the first that it finds.',
    'On a VM that may be the NAT NIC or a bridge, whose address other nodes cannot reach.',
    'Pods on one node talk to each other, but packets for another node never arrive.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      only: 'flannel',
      to: 'With flannel, name the NIC of the cluster network.',
      run: [
        'kubectl -n kube-flannel patch daemonset kube-flannel-ds --type=json -p \'[{"op":"add","path":"/spec/template/spec/containers/0/args/-","value":"--iface=<cluster-nic>"}]\'',
      ],
    },
    {
      on: 'a machine where kubectl works',
      only: 'calico',
      to: "With Calico, name the nodes' range. Under its operator, set nodeAddressAutodetectionV4 in the Installation instead.",
      run: ['kubectl -n kube-system set env daemonset/calico-node IP_AUTODETECTION_METHOD=cidr=<node-range>'],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: "kubectl describe nodes | grep -E '^Name:|public-ip|IPv4Address'",
    expect: "An address is not the node's own on the cluster network, such as 10.0.2.15.",
  },
  inCluster,
  inPost,
  prior: {
    fits: {
      crossNodeLoss: 3,
      bgpDown: 5,
      dnsFails: 1,
      onlyServicesFail: 0.5,
      nodePortFails: 0.5,
      agentDownOnWorkers: 0.4,
    },
    clues: { natNic: 4, interfacePinned: 0.2, oneNode: 0 },
    inWords:
      /(?:flannel|calico).{0,40}\b(?:use|using|pick|bind|bound|cho[os]|select|detect).{0,30}(?:10\.0\.2\.15|\bNAT\b|wrong|docker)/i,
  },
};
