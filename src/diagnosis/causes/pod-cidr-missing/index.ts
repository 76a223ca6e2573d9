import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 180,
  title: 'Nodes were given no range for their pods',
  chain: [
    'The controller manager gives each node a podCIDR only if it knows the pod range, which kubeadm takes from --pod-network-cidr.',
    'flannel and host-local addressing need that podCIDR, and fail without it.',
    'Pods then get no address, beginning with CoreDNS.',
  ],
  fix: [
    {
      on: 'each control plane',
      to: "Have the controller manager hand out ranges. <pod-range> is the add-on's, for flannel 10.244.0.0/16, and must not hold any node's address.",
      run: [
        "sed -i -E '/--(allocate-node-cidrs|cluster-cidr)=/d; s|^( *)- kube-controller-manager$|&\\n\\1- --allocate-node-cidrs=true\\n\\1- --cluster-cidr=<pod-range>|' /etc/kubernetes/manifests/kube-controller-manager.yaml",
      ],
    },
    {
      on: 'a machine where kubectl works',
      to: 'Add "podSubnet: <pod-range>" under "networking", so that an upgrade keeps it.',
      run: ['kubectl -n kube-system edit configmap kubeadm-config'],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl get nodes -o custom-columns=NAME:.metadata.name,PODS:.spec.podCIDR',
    expect: 'PODS is <none>.',
  },
  leadsTo: ['cni-not-installed'],
  inCluster,
  inPost,
  prior: {
    fits: { flannelDown: 4, networkNotReady: 0.5 },
    clues: { podRangeGiven: 0.1 },
    inWords:
      /(?:without|forgot|n(?:o|')t (?:pass|give|set|specify|use)).{0,20}pod[- ]network[- ]cidr|no podCIDR|podCIDR is (?:empty|missing)/i,
  },
};
