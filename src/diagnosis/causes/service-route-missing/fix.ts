import type { Step } from '../finding.js';
import { setInKubeProxy, step, WITH_KUBECTL } from '../steps.js';

export const fix = ({
  node = 'each worker',
  admin = WITH_KUBECTL,
  nic = '<cluster-nic>',
  pods = '<pod-range>',
  services = '<service-range>',
} = {}): Step[] => [
  step(
    admin,
    'Make kube-proxy masquerade Service traffic that does not come from a pod.',
    ...setInKubeProxy('clusterCIDR', pods),
  ),
  step(
    node,
    "Or route the Service range through the cluster NIC. To keep the route after a reboot, add it to the NIC's network settings.",
    `ip route replace ${services} dev ${nic}`,
  ),
];
