import type { Step } from '../finding.js';
import { step } from '../steps.js';
import { SYSCTL_FILES, turnOn } from '../sysctl.js';

export const KEY = 'net.bridge.bridge-nf-call-iptables';
const LOAD = ['modprobe br_netfilter', 'echo br_netfilter >/etc/modules-load.d/br_netfilter.conf'];

export const fix = ({ node = 'every node', files = SYSCTL_FILES, isLoaded = false } = {}): Step[] => [
  step(
    node,
    'Send bridged traffic through iptables, now and at every boot.',
    ...(isLoaded ? [] : LOAD),
    ...turnOn(KEY, files),
  ),
];
