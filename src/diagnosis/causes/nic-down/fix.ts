import type { Step } from '../finding.js';
import { AFFECTED_NODE, step } from '../steps.js';

export const fix = ({ node = AFFECTED_NODE, nic = '<cluster-nic>', restart = '', restartOn = '' } = {}): Step[] => [
  step(
    node,
    "Set the interface up. If `ip link` then shows NO-CARRIER, connect its cable in the VM's settings.",
    `ip link set ${nic} up`,
  ),
  ...(restart ? [step(restartOn, 'Restart the pod network, so that it adds its routes again.', restart)] : []),
];
