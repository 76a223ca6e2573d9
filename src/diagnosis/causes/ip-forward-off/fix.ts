import type { Step } from '../finding.js';
import { AFFECTED_NODE, step } from '../steps.js';
import { SYSCTL_FILES, turnOn } from '../sysctl.js';

export const fix = ({ node = AFFECTED_NODE, key = 'net.ipv4.ip_forward', files = SYSCTL_FILES } = {}): Step[] => [
  step(node, 'Turn on forwarding, now and at every boot.', ...turnOn(key, files)),
];
