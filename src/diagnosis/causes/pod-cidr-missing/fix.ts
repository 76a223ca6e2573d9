import { manifestOf } from '../../facts/view/machine.js';
import type { Step } from '../finding.js';
import { step, WITH_KUBECTL } from '../steps.js';

export const fix = ({ node = 'each control plane', range = '<pod-range>' } = {}): Step[] => [
  step(
    node,
    "Make the controller manager give each node a podCIDR. Use the pod network's range (flannel's default is 10.244.0.0/16). It must not contain a node's address.",
    `sed -i -E '/--(allocate-node-cidrs|cluster-cidr)=/d; s#^    - kube-controller-manager$#&\\n    - --allocate-node-cidrs=true\\n    - --cluster-cidr=${range}#' ${manifestOf('kube-controller-manager')}`,
  ),
  step(
    WITH_KUBECTL,
    `Add "podSubnet: ${range}" under "networking", so that an upgrade keeps the range.`,
    'kubectl -n kube-system edit configmap kubeadm-config',
  ),
];
