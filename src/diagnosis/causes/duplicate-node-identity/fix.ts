import type { Step } from '../finding.js';
import { joinWithNewToken, RESET_NODE, step } from '../steps.js';

const NEW_ID = ['rm -f /etc/machine-id /var/lib/dbus/machine-id && systemd-machine-id-setup', 'reboot'];

export const fix = ({
  node = 'the cloned machine',
  admin = 'the control plane',
  name = '<new-name>',
  needsNewId = true,
} = {}): Step[] => [
  step(
    node,
    'Remove the machine from the cluster, and give it a unique identity.',
    ...RESET_NODE,
    `hostnamectl set-hostname ${name}`,
    ...(needsNewId ? NEW_ID : []),
  ),
  ...joinWithNewToken({ node, admin }),
];
