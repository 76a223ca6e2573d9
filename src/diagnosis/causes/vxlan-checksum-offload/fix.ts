import type { Step } from '../finding.js';
import { step } from '../steps.js';

export const fix = ({ tunnel = 'flannel.1' } = {}): Step[] => [
  step(
    'every node',
    "Turn off checksum offload on the tunnel, now and each time it is created. Calico's tunnel is called vxlan.calico.",
    `ethtool -K ${tunnel} tx-checksum-ip-generic off`,
    `echo 'ACTION=="add", SUBSYSTEM=="net", KERNEL=="${tunnel}", RUN+="/usr/sbin/ethtool -K ${tunnel} tx-checksum-ip-generic off"' > /etc/udev/rules.d/90-tunnel-offload.rules`,
  ),
];
