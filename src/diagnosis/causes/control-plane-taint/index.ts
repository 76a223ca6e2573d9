import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 250,
  title: 'The only nodes are control planes, which take no ordinary pods',
  chain: [
    'kubeadm taints a control plane, to keep workloads off it.',
    'There is no worker to take them, so they stay Pending.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'Add a worker, or remove the taint. Before 1.24 its name ends in "master".',
      run: ['kubectl taint nodes --all node-role.kubernetes.io/control-plane-'],
    },
  ],
  test: {
    on: 'a machine where kubectl works',
    run: "kubectl describe nodes | grep -E '^Name:|^Taints:'",
    expect: 'Every node has a node-role.kubernetes.io taint.',
  },
  inCluster,
  inPost,
};
