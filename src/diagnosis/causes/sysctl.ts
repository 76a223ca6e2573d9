import { shellQuote } from '../../util/text.js';
import type { Machine } from '../facts/view/machine.js';
import type { Evidence } from './finding.js';

/** For a node whose files were not read. */
export const SYSCTL_FILES = ['$(ls /etc/sysctl.conf /etc/sysctl.d/*.conf 2>/dev/null)'];

const nameOf = (key: string): string => key.slice(key.lastIndexOf('.') + 1);

/** The lines that turn a setting off, and their files, quoted for a shell. */
export function turnedOffIn(machine: Machine, key: string): { evidence: Evidence[]; files: string[] } {
  const found = machine
    .lines('sysctl-files')
    .map((line) => line.split(':'))
    .filter(([, setting = '']) => new RegExp(`[./]${nameOf(key)}\\s*=\\s*0`).test(setting));
  return {
    evidence: found.map(([file = '', setting = '']) => machine.saw(file, setting)),
    files: [...new Set(found.map(([file = '']) => shellQuote(file)))],
  };
}

export const turnOn = (key: string, files: string[]): string[] => [
  ...files.map((file) => `sed -i --follow-symlinks '/[./]${nameOf(key)} *= *0/d' ${file}`),
  `echo '${key} = 1' >>/etc/sysctl.d/99-kubernetes.conf`,
  `sysctl -w ${key}=1`,
];
