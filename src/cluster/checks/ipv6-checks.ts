import type { Plan } from '../../config/plan/plan.js';
import { type Check, fail, type NodeTest, PASS } from './check.js';
import type { NodeView } from './cluster-view.js';
import { PROBE_PORT } from './probes.js';
import { next, requestName } from './traffic-checks.js';

const belongsTo = ({ network }: Plan): boolean => network.ipv6 !== undefined;

function requestOverIpv6(
  address: string | undefined,
  port: number | undefined,
  to: NodeView,
  seconds: number,
  where: 'node' | 'pod-network',
): NodeTest {
  const isMissing = !address && to.probe && to.service;
  return isMissing
    ? { to: to.name, action: fail('there is no IPv6 address') }
    : requestName(where, `[${address}]:${port}`, to, seconds);
}

export const IPV6_CHECKS: Check[] = [
  {
    id: 'node-addresses-v6',
    claim: 'every node is registered with its planned IPv6 address',
    belongsTo,
    tests({ registered, address6 }) {
      const hasAddress = registered?.status.addresses?.some(({ address }) => address === address6);
      return [{ action: hasAddress ? PASS : fail(`does not have ${address6}`) }];
    },
  },
  {
    id: 'pod-to-pod-v6',
    claim: 'every pod reaches every pod over IPv6',
    belongsTo,
    tests: (_from, { nodes }, seconds) =>
      nodes.map((to) => requestOverIpv6(to.probe?.address6, PROBE_PORT, to, seconds, 'pod-network')),
  },
  {
    id: 'cluster-ip-v6',
    claim: "pods reach a service's IPv6 address",
    belongsTo,
    tests(from, cluster, seconds) {
      const to = next(from, cluster);
      return [requestOverIpv6(to.service?.address6, PROBE_PORT, to, seconds, 'pod-network')];
    },
  },
  {
    id: 'node-port-v6',
    claim: "a NodePort responds on every node's IPv6 address",
    belongsTo,
    tests(from, cluster, seconds) {
      const entry = next(from, cluster);
      const backend = next(entry, cluster);
      return [
        { ...requestOverIpv6(entry.address6, backend.service?.nodePort, backend, seconds, 'node'), to: entry.name },
      ];
    },
  },
];
