import dns from 'dns-packet';
import type { Check, Command, Trial } from './check.js';
import type { ClusterView } from './cluster-view.js';
import { OUTSIDE_NAME } from './internet.js';
import { isReady } from './objects.js';

const NAME = 'kubernetes.default.svc.cluster.local';
// The pod's own setting, so that a kubelet which hands out the wrong server is noticed.
const POD_RESOLVER = "$(awk '/^nameserver/ {print $2; exit}' /etc/resolv.conf)";

export const dnsOverUdp = dnsCheck('UDP', (server, wanted, seconds) => ({
  script: `answer=$(${nslookup(NAME, server, seconds * 2.5)}) && echo $answer || { echo $answer; exit 1; }`,
  objection: (output) =>
    `${output} `.includes(`Address: ${wanted} `) ? undefined : `${NAME} did not resolve to ${wanted}`,
}));

export const dnsOverTcp = dnsCheck('TCP', (server, wanted) => {
  // busybox's nslookup knows no TCP, so the query goes through nc.
  const query = dns.streamEncode({
    type: 'query',
    flags: dns.RECURSION_DESIRED,
    questions: [{ type: 'A', name: NAME }],
  });
  return {
    script: `set -o pipefail; echo ${query.toString('base64')} | base64 -d | nc ${server} 53 | base64 | tr -d '\\n'`,
    objection: (output) => (addressesIn(output).includes(wanted) ? undefined : `${NAME} did not resolve to ${wanted}`),
  };
});

export const dnsOutside: Check = {
  id: 'dns-outside',
  claim: 'pods on every node resolve names outside the cluster',
  skip: ({ noInternet }) => noInternet,
  trials: (_from, cluster, seconds) =>
    serversOf(cluster).map(([to, server]) => ({
      to,
      action: {
        where: 'pod',
        words: ['sh', '-c', `${nslookup(OUTSIDE_NAME, server, seconds * 1.5)} || true`],
        extraSeconds: seconds,
        objection: (output) =>
          /\bName:/.test(output) ? undefined : `${OUTSIDE_NAME} does not resolve, though it does on this computer`,
      },
    })),
};

/** Without -timeout, nslookup gives up after 5 s, however slow the host is. */
function nslookup(name: string, server: string, seconds: number): string {
  return `nslookup -type=a -timeout=${Math.ceil(seconds)} ${name}. ${server} 2>&1`;
}

type Lookup = (server: string, wanted: string, seconds: number) => { script: string; objection: Command['objection'] };

function dnsCheck(protocol: string, lookup: Lookup): Check {
  return {
    id: `dns-${protocol.toLowerCase()}`,
    claim: `pods on every node resolve service names over ${protocol}`,
    trials: (_from, cluster, seconds) =>
      serversOf(cluster).map(([to, server]): Trial => {
        const { script, objection } = lookup(server, cluster.plan.api.serviceAddress, seconds);
        return { to, action: { where: 'pod', words: ['sh', '-c', script], objection } };
      }),
  };
}

/** The service picks a replica by chance, so each is also asked directly. */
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
