import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) =>
  onEach(cluster.machines, (machine) => {
    const swaps = machine.lines('/proc/swaps');
    const isTolerated = machine.kubelet.setting('fail-swap-on', 'failSwapOn') === 'false';
    if (swaps.length === 0 || machine.isContainer || isTolerated) return undefined;
    const refusal = machine.quote('journal kubelet', /running with swap on is not supported/i);
    return {
      // A kubelet that started before the swap keeps running until its next start.
      confidence: refusal.length > 0 ? 'certain' : 'likely',
      evidence: [
        machine.saw('/proc/swaps', `${swaps.map((line) => line.split(/\s/)[0]).join(', ')} is in use`),
        ...machine.quote('/etc/fstab', /swap/),
        ...refusal,
      ],
      fix: fix({ node: machine.name }),
    };
  });
