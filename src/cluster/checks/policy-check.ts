import { CNIS } from '../../config/cni/index.js';
import { shellCommand } from '../../util/text.js';
import { type Check, type Command, expecting } from './check.js';
import { GUARDED_PORT, PROBE_PORT } from './probes.js';
import { askName, curl, next, toProbe } from './traffic-checks.js';

/** Each probe serves on two ports, and a NetworkPolicy opens one. A silent port proves a denial only if it does serve. */
export const networkPolicy: Check = {
  id: 'network-policy',
  claim: 'a NetworkPolicy lets in what it allows, and nothing else',
  belongsTo: ({ cni }) => CNIS[cni].enforcesPolicy === true,
  skip: ({ nodes }) => (nodes.length < 2 ? 'the lab has one node' : undefined),
  trials(from, cluster, seconds) {
    const to = next(from, cluster);
    const knock = shellCommand(curl(`http://${to.probe?.address}:${GUARDED_PORT}/name`, seconds));
    const denied: Command = {
      where: 'pod-network',
      words: ['sh', '-c', `${knock} 2>/dev/null || true`],
      objection: (output) => (output.trim() ? `port ${GUARDED_PORT} answers, though no policy allows it` : undefined),
    };
    const serving: Command = {
      where: 'pod-network',
      words: curl(`http://127.0.0.1:${GUARDED_PORT}/name`, seconds),
      objection: expecting(from.name),
    };
    return [
      askName('pod-network', `${to.probe?.address}:${PROBE_PORT}`, to, seconds),
      toProbe(to, denied),
      toProbe(from, serving),
    ];
  },
};
