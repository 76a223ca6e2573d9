import { shellQuote } from '../../../util/text.js';
import type { Step } from '../finding.js';
import { step } from '../steps.js';

export function fix({ node = 'every node', file = '' } = {}): Step[] {
  const run = file
    ? [`rm ${shellQuote(file)}`]
    : ['ls /etc/cni/net.d', 'rm /etc/cni/net.d/<old-config>', 'systemctl restart containerd kubelet'];
  return [step(node, "Remove the old pod network's config, and keep the current one.", ...run)];
}
