import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 70,
  title: "The cluster's certificates have expired",
  chain: [
    'The certificates that kubeadm issues last one year, and only an upgrade renews them.',
    'After that, kubectl, the kubelets and the control plane refuse each other.',
  ],
  fix: [
    {
      on: 'each control plane',
      to: 'Renew them, restart the programs that hold them, and copy the new kubeconfig.',
      run: [
        'kubeadm certs renew all',
        "crictl ps --quiet --name 'kube-apiserver|kube-controller-manager|kube-scheduler|etcd' | xargs -r crictl stop",
        'systemctl restart kubelet',
        'cp /etc/kubernetes/admin.conf ~<user>/.kube/config',
      ],
    },
  ],
  test: {
    on: 'the control plane',
    run: 'kubeadm certs check-expiration',
    expect: 'RESIDUAL TIME is <invalid> for some of them.',
  },
  inCluster,
  inPost,
  prior: {
    fits: { certificateDates: 7, unauthorized: 5, apiRefuses: 1, nodeNotReady: 0.3, kubeletDown: 0.5 },
    clues: { aYearOld: 6 },
    inWords: /cert(?:ificate)?s? (?:have |has |are |is )?expired(?! or)/i,
  },
};
