import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 300,
  title: 'kubeadm and the network add-on have different pod ranges',
  chain: [
    "Nodes get their pods' addresses from kubeadm's range, but the add-on routes and masquerades the range in its own manifest.",
    'Current flannel refuses to start. Older versions run, and traffic between nodes or to the outside is lost.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'With flannel, set "Network" in net-conf.json to kubeadm\'s range, <pod-range>. With Calico, the IP pool\'s cidr must lie within it.',
      run: [
        'kubectl -n kube-flannel edit configmap kube-flannel-cfg',
        'kubectl -n kube-flannel rollout restart daemonset kube-flannel-ds',
      ],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl get configmaps -A -o yaml | grep -E \'podSubnet:|"Network":\'',
    expect: 'The two ranges differ.',
  },
  leadsTo: ['cni-not-installed', 'dns-upstream-unreachable'],
  inCluster,
  inPost,
  prior: {
    fits: {
      flannelDown: 3,
      crossNodeLoss: 1,
      egressFails: 1.5,
      outsideNamesFail: 1,
      dnsFails: 0.7,
      serviceUnreachable: 0.5,
    },
    clues: { rangesAgree: 0 },
  },
};
