import type { Step } from '../finding.js';
import { copyAdminConf, step } from '../steps.js';

const RENEW = ['kubeadm certs renew all', "pkill -x 'kube-apiserver|kube-controller|kube-scheduler|etcd'"];

export const fix = ({ node = 'each control plane', home = '' } = {}): Step[] => [
  step(node, 'Renew the certificates, and restart the programs that use them.', ...RENEW),
  ...copyAdminConf({ node, home }),
];
