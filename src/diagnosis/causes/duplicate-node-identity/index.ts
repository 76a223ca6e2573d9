import type { Cause } from '../cause.js';
import { RESET_NODE } from '../rebuild.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 160,
  title: 'Two machines have the same identity',
  chain: [
    'Machines cloned from one image share their host name, machine-id or product_uuid.',
    'Kubernetes knows a node by its name, so the second machine is refused or takes the place of the first.',
    'Some add-ons derive their own addresses from the machine-id, and collide too.',
  ],
  fix: [
    {
      on: 'the cloned machine',
      to: 'Take it out of the cluster, and give it a name and an id of its own.',
      run: [
        ...RESET_NODE,
        'hostnamectl set-hostname <new-name>',
        'rm -f /etc/machine-id /var/lib/dbus/machine-id && systemd-machine-id-setup',
        'reboot',
      ],
    },
    {
      on: 'the control plane',
      to: 'Print a join command, to run on that machine.',
      run: ['kubeadm token create --print-join-command'],
    },
  ],
  test: {
    on: 'every node',
    run: 'hostname; cat /etc/machine-id /sys/class/dmi/id/product_uuid',
    expect: 'Two machines print the same line.',
  },
  inCluster,
  inPost,
  prior: {
    fits: { joinedNodeAbsent: 6 },
    clues: { cloned: 3 },
    inWords:
      /\b(?:same|identical) (?:host ?name|node name|machine[- ]id|product_uuid)|both (?:are )?(?:named|called|as)\b/i,
  },
};
