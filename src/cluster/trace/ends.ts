import { isIPv6 } from 'node:net';
import type { PlannedNode } from '../../config/plan/plan.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { hostOf, joinHostPort } from '../../util/host-port.js';
import { listOf, nearest } from '../../util/text.js';
import { runningProbe } from '../checks/cluster-view.js';
import type { EndpointSlice, Pod, Service } from '../checks/objects.js';
import { PROBE_NAMESPACE, PROBE_PORT } from '../checks/probes.js';
import { SSH_PORT } from '../lab/ports.js';

/** Without the API server there are none, and only nodes can be traced. */
export interface ClusterObjects {
  pods: Pod[];
  services: Service[];
  slices: EndpointSlice[];
}

export interface Sender {
  label: string;
  node: string;
  /** The container in whose network the packet starts. Absent for the node's own network. */
  container?: string;
}

export interface Receiver {
  label: string;
  address: string;
  port: number;
  /** ADDRESS:PORT of each pod that it may be translated to. */
  backends: string[];
}

type Found = { label: string; names: string[] } & ({ node: PlannedNode } | { pod: Pod } | { service: Service });

const FORMS =
  'Use NODE, pod/NAME, service/NAME or NAMESPACE/NAME. Use probe/NODE for the test pod of `lab check` on a node.';
const isTcp = ({ protocol = 'TCP' }: { protocol?: string }): boolean => protocol === 'TCP';

export function findSender(wanted: string, nodes: PlannedNode[], objects?: ClusterObjects): Sender {
  const found = find(wanted, nodes, objects);
  if ('node' in found) return { label: found.label, node: found.node.name };
  // A service cannot send, so one of its pods does.
  const behind = 'service' in found ? backendsOf(found.service, objects).map(hostOf) : [];
  const candidates =
    'pod' in found ? [found.pod] : (objects?.pods.filter(({ status }) => behind.includes(status.podIP ?? '')) ?? []);
  const pod = candidates.find((one) => runningProbe(one).length > 0);
  const node = pod?.spec.nodeName;
  if (!pod || !node) throw badInput(`${found.label} has no running container to send from.`);
  if (pod.spec.hostNetwork) return { label: `${found.label}, in the network of ${node}`, node };
  return { label: labelOf('pod', pod), node, container: runningProbe(pod)[0]?.container };
}

export function findReceiver(wanted: string, nodes: PlannedNode[], objects?: ClusterObjects): Receiver {
  requireIpv4(hostOf(wanted));
  const [, name = wanted, digits] = /^(.+):(\d+)$/.exec(wanted) ?? [];
  if (digits && !(Number(digits) >= 1 && Number(digits) <= 65_535))
    throw badInput(`${digits} is not a valid port.`, 'Use a number from 1 to 65535.');
  const asked = digits ? Number(digits) : undefined;
  const found = find(name, nodes, objects);
  const { label } = found;
  if ('node' in found) {
    const opened =
      asked && objects?.services.find(({ spec }) => spec.ports?.some(({ nodePort }) => nodePort === asked));
    const backends = opened ? backendsOf(opened, objects) : [];
    return { label, address: found.node.address, port: asked ?? SSH_PORT, backends };
  }
  if ('pod' in found) {
    const { metadata, spec, status } = found.pod;
    if (!status.podIP) throw badInput(`${label} has no IP address yet.`);
    const declared = spec.containers?.flatMap(({ ports = [] }) => ports).find(isTcp)?.containerPort;
    const defaultPort = metadata.namespace === PROBE_NAMESPACE ? PROBE_PORT : 80;
    return { label, address: status.podIP, port: asked ?? declared ?? defaultPort, backends: [] };
  }
  const { clusterIP, ports } = found.service.spec;
  if (!clusterIP || clusterIP === 'None')
    throw badInput(`${label} has no cluster IP.`, 'Name one of its pods instead.');
  requireIpv4(clusterIP);
  const port = asked ?? ports.find(isTcp)?.port;
  if (!port) throw badInput(`${label} has no TCP port. A trace supports only TCP.`);
  return { label, address: clusterIP, port, backends: backendsOf(found.service, objects) };
}

function requireIpv4(host: string): void {
  if (isIPv6(host)) throw badInput(`${host} is an IPv6 address. A trace supports only IPv4.`);
}

export function labelOf(kind: 'pod' | 'service', { metadata }: Pod | Service): string {
  return `${kind} ${metadata.namespace}/${metadata.name}`;
}

function find(wanted: string, nodes: PlannedNode[], objects: ClusterObjects | undefined): Found {
  const all: Found[] = [
    ...nodes.map((node) => ({
      node,
      label: `node ${node.name}`,
      names: [`node/${node.name}`, node.name, node.address],
    })),
    ...(objects?.pods ?? [])
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map((pod) => ({ pod, label: labelOf('pod', pod), names: namesOfPod(pod) })),
    ...(objects?.services ?? []).map((service) => ({
      service,
      label: labelOf('service', service),
      names: [...namesOf(service, 'service', 'svc'), service.spec.clusterIP],
    })),
  ];
  const matches = all.filter(({ names }) => names.includes(wanted));
  const [first, second] = matches;
  if (first && (!second || 'node' in first)) return first;
  const choices = matches.map(({ names }) => `${names[0]}`);
  if (first) throw badInput(`"${wanted}" could be ${listOf(choices, 'or')}.`, 'Name one of these.');
  if (!objects)
    throw hostLacks(
      `Cannot look up "${wanted}": the API server is not available.`,
      'A trace between two nodes works without the API server.',
    );
  const known = all.flatMap(({ names }) => names);
  const meant = nearest(wanted, known);
  throw badInput(`There is no node, pod or service "${wanted}".`, ...(meant ? [`Did you mean ${meant}?`] : []), FORMS);
}

function namesOf({ metadata: { namespace, name } }: Pod | Service, ...kinds: string[]): string[] {
  return [...kinds.map((kind) => `${kind}/`), ''].flatMap((kind) => [`${kind}${namespace}/${name}`, `${kind}${name}`]);
}

function namesOfPod(pod: Pod): string[] {
  const { metadata, spec, status } = pod;
  const probe = metadata.namespace === PROBE_NAMESPACE && metadata.labels?.probe;
  return [
    ...namesOf(pod, 'pod'),
    ...(probe ? [`probe/${probe}`] : []),
    ...(status.podIP && !spec.hostNetwork ? [status.podIP] : []),
  ];
}

function backendsOf({ metadata: { name, namespace } }: Service, objects: ClusterObjects | undefined): string[] {
  const own = objects?.slices.filter(
    ({ metadata }) => metadata.namespace === namespace && metadata.labels?.['kubernetes.io/service-name'] === name,
  );
  return (own ?? []).flatMap(({ endpoints, ports }) =>
    (endpoints ?? []).flatMap(({ addresses }) =>
      (ports ?? []).map(({ port }) => joinHostPort(addresses[0] ?? '', port)),
    ),
  );
}
