import type { Step } from '../finding.js';
import { step, WITH_KUBECTL } from '../steps.js';

export const fix = ({ admin = WITH_KUBECTL, taint = 'node-role.kubernetes.io/control-plane' } = {}): Step[] => [
  step(
    admin,
    'Add a worker, or remove the taint. Before Kubernetes 1.24, its name ends in "master".',
    `kubectl taint nodes --all ${taint}-`,
  ),
];
