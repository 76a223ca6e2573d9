import type { Block } from '../../facts/firewall/index.js';
import type { Step } from '../finding.js';
import { only, openFirewall, step } from '../steps.js';

export function fix({ block, matches = [] }: { block?: Block; matches?: string[] } = {}): Step[] {
  if (block) return openFirewall(block, ...matches);
  const [on, to] = ['every node', 'allow traffic from the other nodes and the pods.'];
  return [
    only(
      'firewalld',
      step(
        on,
        `With firewalld, ${to}`,
        'firewall-cmd --permanent --zone=trusted --add-source=<node-range> --add-source=<pod-range>',
        'firewall-cmd --reload',
      ),
    ),
    only(
      'ufw',
      step(
        on,
        `With ufw, ${to} In a cloud, also open the tunnel's ports in the security group.`,
        'ufw allow from <node-range>',
        'ufw allow from <pod-range>',
        'ufw route allow from <pod-range>',
      ),
    ),
  ];
}
