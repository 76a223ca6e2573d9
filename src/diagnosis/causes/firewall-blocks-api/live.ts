import { blockBetween, MAX_NEIGHBOURS } from '../../facts/firewall/index.js';
import { portOf } from '../../facts/view/addresses.js';
import { type LiveRule, onEach } from '../live-rule.js';
import { fix } from './fix.js';

export const inCluster: LiveRule = (cluster) => {
  const port = portOf(cluster.apiServer ?? '') ?? 6443;
  const blocked = cluster.controlPlanes.slice(0, MAX_NEIGHBOURS).flatMap((to) =>
    cluster.machines.flatMap((from) => {
      const block = from === to ? undefined : blockBetween(cluster, [from, to], { protocol: 'tcp', port });
      return block && !from.reaches('https', cluster.apiServer) ? [{ name: block.machine.name, block, from }] : [];
    }),
  );
  return onEach(blocked, ({ block, from }) => {
    const probe = from.facts.probes[`https ${cluster.apiServer}`];
    return {
      confidence: probe ? 'certain' : 'likely',
      evidence: [
        block.machine.saw(block.shownBy, `TCP port ${port} is blocked by: ${block.text}`),
        ...(probe ? [from.saw('curl', probe.output)] : []),
      ],
      fix: fix({ block, port }),
    };
  });
};
