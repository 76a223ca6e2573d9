import { isIPv4 } from 'node:net';
import { COULD_NOT_RUN } from '../../cluster/checks/run-commands.js';
import { renderTemplate } from '../../util/template.js';
import type { MachineFacts } from './facts.js';
import { KUBELET_PORT, MAX_PEERS } from './names.js';
import type { Subject } from './subject.js';
import { isLoopback } from './view/addresses.js';
import type { Cluster } from './view/cluster.js';
import { nodeResolvers, upstreamsOn } from './view/dns.js';
import type { Machine } from './view/machine.js';

type Probe = [kind: 'https' | 'small' | 'large' | 'dns' | 'kubelet' | 'kube-proxy', target: string, ...more: string[]];

const PROBE_SECONDS = 2;
const PROXY_HEALTH = '127.0.0.1:10256';

export async function sendProbes(
  machine: Machine,
  cluster: Cluster,
  subject: Subject,
): Promise<MachineFacts['probes']> {
  const probes = probesFor(machine, cluster);
  const script = renderTemplate('facts/probes.sh', { probes, seconds: Math.ceil(subject.scaled(PROBE_SECONDS)) });
  const printed = await subject.shells.get(machine.name)?.(script);
  const results = [...(printed ?? '').matchAll(/^(\d+) (\d+) ?(.*)$/gm)]
    .filter(([, , status]) => !COULD_NOT_RUN.includes(Number(status)))
    .map(
      ([, number, status, output = '']) =>
        [probes[Number(number)]?.slice(0, 2).join(' '), { ok: status === '0', output }] as const,
    );
  const excused = (subject.silentResolvers ?? []).map((address) => `dns ${address}`);
  return Object.fromEntries(results.filter(([name = '', { ok }]) => ok || !excused.includes(name)));
}

function probesFor(machine: Machine, cluster: Cluster): Probe[] {
  const peers = cluster.neighboursOf(machine, MAX_PEERS);
  const bothSizes = (target: string | undefined, mtu: number | undefined): Probe[] =>
    target && mtu
      ? [
          ['small', target],
          ['large', target, String(mtu)],
        ]
      : [];
  const ofPods = [...upstreamsOn(machine, cluster), ...machine.kubelet.resolvers].filter((one) => !isLoopback(one));
  const resolvers = new Set([...ofPods, ...nodeResolvers(machine).flat()]);
  const kubelets = machine.isControlPlane ? peers.flatMap((peer) => cluster.nodeOf(peer)?.address ?? []) : [];
  const runsProxy = machine.hasJoined && cluster.podOn(machine.nodeName, /^kube-proxy-/)?.isReady;
  return [
    ...[cluster.apiServer, cluster.serviceAddress].flatMap((target): Probe[] => (target ? [['https', target]] : [])),
    ...peers.flatMap((peer) => [
      ...bothSizes(cluster.linkOf(peer)?.address, cluster.linkOf(machine)?.nic.mtu),
      ...bothSizes(peer.network.podGateway, (machine.network.tunnel ?? machine.network.bridge)?.mtu),
    ]),
    ...[...resolvers].filter((address) => isIPv4(address)).map((address): Probe => ['dns', address]),
    ...kubelets
      .filter((address) => isIPv4(address))
      .map((address): Probe => ['kubelet', address, String(KUBELET_PORT)]),
    ...(runsProxy ? [['kube-proxy', PROXY_HEALTH] satisfies Probe] : []),
  ];
}
