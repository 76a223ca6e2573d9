import dns from 'dns-packet';
import type { Check, Command, NodeTest } from './check.js';
import type { ClusterView } from './cluster-view.js';
import { OUTSIDE_NAME } from './internet.js';
import { isReady } from './objects.js';

const NAME = 'kubernetes.default.svc.cluster.local';
// The pod's own setting, so the check fails if the kubelet configures the wrong server.
const POD_RESOLVER = "$(awk '/^nameserver/ {print $2; exit}' /etc/resolv.conf)";

export const dnsOverUdp = dnsCheck('UDP', (server, wanted, seconds) => ({
  script: `answer=$(${nslookup(NAME, server, seconds * 2.5)}) && echo $answer || { echo $answer; exit 1; }`,
  validate: (output) =>
    `${output} `.includes(`Address: ${wanted} `) ? undefined : `${NAME} did not resolve to ${wanted}`,
}));

export const dnsOverTcp = dnsCheck('TCP', (server, wanted) => {
  // busybox's nslookup does not support TCP, so the query goes through nc.
  const query = dns.streamEncode({
    type: 'query',
    flags: dns.RECURSION_DESIRED,
    questions: [{ type: 'A', name: NAME }],
  });
  return {
    script: `set -o pipefail; echo ${query.toString('base64')} | base64 -d | nc ${server} 53 | base64 | tr -d '\\n'`,
    validate: (output) => (addressesIn(output).includes(wanted) ? undefined : `${NAME} did not resolve to ${wanted}`),
  };
});

export const dnsOutside: Check = {
  id: 'dns-outside',
  claim: 'pods on every node resolve names outside the cluster',
  skip: ({ noInternet }) => noInternet,
  tests: (_from, cluster, seconds) =>
    serversOf(cluster).map(([to, server]) => ({
      to,
      action: {
        where: 'pod',
        words: ['sh', '-c', `${nslookup(OUTSIDE_NAME, server, seconds * 1.5)} || true`],
        extraSeconds: seconds,
        validate: (output) =>
          /\bName:/.test(output) ? undefined : `${OUTSIDE_NAME} resolves on this computer, but not in the pod`,
      },
    })),
};

/** Without -timeout, nslookup times out after 5 s, even on a slow host. */
function nslookup(name: string, server: string, seconds: number): string {
  return `nslookup -type=a -timeout=${Math.ceil(seconds)} ${name}. ${server} 2>&1`;
}

type Lookup = (server: string, wanted: string, seconds: number) => { script: string; validate: Command['validate'] };

function dnsCheck(protocol: string, lookup: Lookup): Check {
  return {
    id: `dns-${protocol.toLowerCase()}`,
    claim: `pods on every node resolve service names over ${protocol}`,
    tests: (_from, cluster, seconds) =>
      serversOf(cluster).map(([to, server]): NodeTest => {
        const { script, validate } = lookup(server, cluster.plan.api.serviceAddress, seconds);
        return { to, action: { where: 'pod', words: ['sh', '-c', script], validate } };
      }),
  };
}

/** The service picks a random replica, so each replica is also queried directly. */
function serversOf({ dnsPods }: ClusterView): [label: string, address: string][] {
  const replicas = dnsPods
    .filter(isReady)
    .map(({ spec, status }): [string, string] => [`CoreDNS on ${spec.nodeName}`, `${status.podIP}`]);
  return [['the DNS service', POD_RESOLVER], ...replicas];
}

function addressesIn(base64: string): unknown[] {
  try {
    const { answers = [] } = dns.streamDecode(Buffer.from(base64, 'base64')) ?? {};
    return answers.map((answer) => answer.type === 'A' && answer.data);
  } catch {
    return [];
  }
}
