import type { Block } from '../../facts/firewall/index.js';
import type { Step } from '../finding.js';
import { openFirewall } from '../steps.js';

const UNKNOWN = {
  machine: { name: 'every node' },
  shownBy: 'iptables -S',
  text: '',
  isPolicy: true,
  direction: 'FORWARD',
} as const;

export const fix = ({ block, range = '<pod-range>' }: { block?: Block; range?: string } = {}): Step[] =>
  openFirewall(block ?? UNKNOWN, `-s ${range}`, `-d ${range}`);
