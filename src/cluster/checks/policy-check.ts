import { CNIS } from '../../config/cni/index.js';
import { shellCommand } from '../../util/text.js';
import { type Check, type Command, expecting } from './check.js';
import { GUARDED_PORT, PROBE_PORT } from './probes.js';
import { curl, next, requestName, toProbe } from './traffic-checks.js';

/** Each probe listens on two ports, and a NetworkPolicy allows one. The other must work from inside the pod only. */
export const networkPolicy: Check = {
  id: 'network-policy',
  claim: 'a NetworkPolicy allows one port and blocks the others',
  belongsTo: ({ cni }) => CNIS[cni].enforcesPolicy === true,
  skip: ({ nodes }) => (nodes.length < 2 ? 'the lab has one node' : undefined),
  tests(from, cluster, seconds) {
    const to = next(from, cluster);
    const request = shellCommand(curl(`http://${to.probe?.address}:${GUARDED_PORT}/name`, seconds));
    const denied: Command = {
      where: 'pod-network',
      words: ['sh', '-c', `${request} 2>/dev/null || true`],
      validate: (output) =>
        output.trim() ? `port ${GUARDED_PORT} is reachable, but no NetworkPolicy allows it` : undefined,
    };
    const serving: Command = {
      where: 'pod-network',
      words: curl(`http://127.0.0.1:${GUARDED_PORT}/name`, seconds),
      validate: expecting(from.name),
    };
    return [
      requestName('pod-network', `${to.probe?.address}:${PROBE_PORT}`, to, seconds),
      toProbe(to, denied),
      toProbe(from, serving),
    ];
  },
};
