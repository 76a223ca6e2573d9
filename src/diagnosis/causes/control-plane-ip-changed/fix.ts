import type { Step } from '../finding.js';
import { step } from '../steps.js';

export const fix = ({
  node = 'the control plane',
  nic = '<cluster-nic>',
  old = '<old-address>',
  current = '<node-address>',
} = {}): Step[] => [
  step(
    node,
    "Find the file that sets the NIC's address.",
    `networkctl status ${nic} | grep 'Network File'`,
    `grep -rlF ${current} /etc/netplan /etc/systemd/network`,
  ),
  step(
    node,
    `Set the address back to ${old} in that file, in NetworkManager or with a DHCP reservation. Then restart the machine.`,
    'reboot',
  ),
];
