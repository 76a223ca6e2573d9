import type { PlannedNode } from '../../config/plan/plan.js';
import { badInput, hostLacks } from '../../util/errors.js';
import { listOf, nearest } from '../../util/text.js';
import { runningProbe } from '../checks/cluster-view.js';
import type { EndpointSlice, Pod, Service } from '../checks/objects.js';
import { PROBE_NAMESPACE, PROBE_PORT } from '../checks/probes.js';
import { SSH_PORT } from '../lab/ports.js';

/** What the API server knows. Absent where it does not answer, and then only nodes can be named. */
export interface Directory {
  pods: Pod[];
  services: Service[];
  slices: EndpointSlice[];
}

export interface Sender {
  label: string;
  node: string;
  /** In whose network the packet starts. Absent for the node's own. */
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
  'Name a node, pod/NAME, service/NAME, NAMESPACE/NAME, or probe/NODE for the pod that `lab check` keeps there.';
const isTcp = ({ protocol = 'TCP' }: { protocol?: string }): boolean => protocol === 'TCP';

export function findSender(wanted: string, nodes: PlannedNode[], directory?: Directory): Sender {
  const found = find(wanted, nodes, directory);
  if ('node' in found) return { label: found.label, node: found.node.name };
  // A service sends nothing itself.
  const behind = 'service' in found ? backendsOf(found.service, directory).map((backend) => backend.split(':')[0]) : [];
  const candidates =
    'pod' in found ? [found.pod] : (directory?.pods.filter(({ status }) => behind.includes(status.podIP)) ?? []);
  const pod = candidates.find((one) => runningProbe(one).length > 0);
  const node = pod?.spec.nodeName;
  if (!pod || !node) throw badInput(`${found.label} has no running container to send from.`);
  if (pod.spec.hostNetwork) return { label: `${found.label}, in the network of ${node}`, node };
  return { label: labelOf('pod', pod), node, container: runningProbe(pod)[0]?.container };
}

export function findReceiver(wanted: string, nodes: PlannedNode[], directory?: Directory): Receiver {
  const [, name = wanted, digits] = /^(.+):(\d+)$/.exec(wanted) ?? [];
  if (digits && !(Number(digits) >= 1 && Number(digits) <= 65_535)) throw badInput(`${digits} is no port.`);
  const asked = digits ? Number(digits) : undefined;
  const found = find(name, nodes, directory);
  const { label } = found;
  if ('node' in found) {
    const opened =
      asked && directory?.services.find(({ spec }) => spec.ports?.some(({ nodePort }) => nodePort === asked));
    return {
      label,
      address: found.node.address,
      port: asked ?? SSH_PORT,
      backends: opened ? backendsOf(opened, directory) : [],
    };
  }
  if ('pod' in found) {
    const { metadata, spec, status } = found.pod;
    if (!status.podIP) throw badInput(`${label} has no address yet.`);
    const declared = spec.containers?.flatMap(({ ports = [] }) => ports).find(isTcp)?.containerPort;
    const usual = metadata.namespace === PROBE_NAMESPACE ? PROBE_PORT : 80;
    return { label, address: status.podIP, port: asked ?? declared ?? usual, backends: [] };
  }
  const { clusterIP, ports } = found.service.spec;
  if (!clusterIP || clusterIP === 'None')
    throw badInput(`${label} has no address of its own.`, 'Name one of its pods.');
  const port = asked ?? ports.find(isTcp)?.port;
  if (!port) throw badInput(`${label} has no TCP port, and a trace follows the opening of a TCP connection.`);
  return { label, address: clusterIP, port, backends: backendsOf(found.service, directory) };
}

export function labelOf(kind: 'pod' | 'service', { metadata }: Pod | Service): string {
  return `${kind} ${metadata.namespace}/${metadata.name}`;
}

function find(wanted: string, nodes: PlannedNode[], directory: Directory | undefined): Found {
  const all: Found[] = [
    ...nodes.map((node) => ({
      node,
      label: `node ${node.name}`,
      names: [`node/${node.name}`, node.name, node.address],
    })),
    ...(directory?.pods ?? [])
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map((pod) => ({ pod, label: labelOf('pod', pod), names: namesOfPod(pod) })),
    ...(directory?.services ?? []).map((service) => ({
      service,
      label: labelOf('service', service),
      names: [...namesOf(service, 'service', 'svc'), service.spec.clusterIP],
    })),
  ];
  const matches = all.filter(({ names }) => names.includes(wanted));
  const [first, second] = matches;
  if (first && (!second || 'node' in first)) return first;
  if (first)
    throw badInput(
      `"${wanted}" could be ${listOf(
        matches.map(({ names }) => `${names[0]}`),
        'or',
      )}.`,
      'Name one of these.',
    );
  if (!directory)
    throw hostLacks(
      `The API server does not answer, so "${wanted}" cannot be looked up.`,
      'A trace between nodes works without it.',
    );
  const meant = nearest(
    wanted,
    all.flatMap(({ names }) => names),
  );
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

function backendsOf({ metadata: { name, namespace } }: Service, directory: Directory | undefined): string[] {
  const own = directory?.slices.filter(
    ({ metadata }) => metadata.namespace === namespace && metadata.labels?.['kubernetes.io/service-name'] === name,
  );
  return (own ?? []).flatMap(({ endpoints, ports }) =>
    (endpoints ?? []).flatMap(({ addresses }) => (ports ?? []).map(({ port }) => `${addresses[0]}:${port}`)),
  );
}
