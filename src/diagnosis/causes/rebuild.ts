import type { Step } from './finding.js';

/** kubeadm stops the kubelet only after it has emptied etcd's folder, and by then the kubelet may have restarted etcd. */
export const RESET_NODE = ['systemctl stop kubelet', 'kubeadm reset --force'];

/** The steps for a fault that `kubeadm init` has built in, around the command that avoids it. */
export function rebuild(reason: string, init: Step): Step[] {
  return [
    {
      on: 'every node',
      to: `${reason}, so start again. This erases the cluster.`,
      run: [...RESET_NODE, 'rm -f /etc/cni/net.d/*', 'reboot'],
    },
    init,
    {
      on: 'the control plane',
      to: 'Copy the new kubeconfig and install the network add-on. Then run the join command that init printed on each worker.',
      run: [
        'cp /etc/kubernetes/admin.conf ~<user>/.kube/config',
        'kubectl --kubeconfig /etc/kubernetes/admin.conf apply -f <cni-manifest>',
      ],
    },
  ];
}
