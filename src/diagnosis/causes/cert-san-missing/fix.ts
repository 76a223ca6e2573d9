import type { Step } from '../finding.js';
import { step } from '../steps.js';

export const fix = ({
  node = 'each control plane',
  services = '<service-range>',
  names = '<control-plane-address>,<missing-name>',
} = {}): Step[] => [
  step(
    node,
    'Create the certificate again. The list must have every name and address that clients use. If this fails, the old certificate is restored.',
    'mv /etc/kubernetes/pki/apiserver.crt /etc/kubernetes/pki/apiserver.key /root',
    `kubeadm init phase certs apiserver --kubernetes-version "$(kubeadm version -o short)" --service-cidr ${services} --apiserver-cert-extra-sans ${names} || mv /root/apiserver.crt /root/apiserver.key /etc/kubernetes/pki`,
    'pkill -x kube-apiserver',
  ),
];
