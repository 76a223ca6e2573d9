// Running pods do not show that the cluster still reacts to changes. So each run of the checks creates its own
// objects, and deletes them when it ends.
import { imageNamed } from '../../config/plan/images.js';
import type { Plan } from '../../config/plan/plan.js';
import { allFinished } from '../../util/wait.js';
import type { Api } from './api.js';
import type { NodeView } from './cluster-view.js';
import type { Metadata } from './objects.js';
import { apply, collectionOf, PROBE_NAMESPACE, PROBE_PORT } from './probes.js';

const POD = { apiVersion: 'v1', kind: 'Pod' };
const SERVICE = { apiVersion: 'v1', kind: 'Service' };
const ENDPOINT_SLICE = { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice' };
const REPLICA_SET = { apiVersion: 'apps/v1', kind: 'ReplicaSet' };
// A test pod exits after this time, so no run can use its objects for longer.
const LIFETIME_SECONDS = 3600;

export const REPLICA_SETS = collectionOf(REPLICA_SET, PROBE_NAMESPACE);

/** `run` is a random hexadecimal number. */
export function testObjectName(run: string, node?: string): string {
  return node ? `new-${node}-${run}` : `new-${run}`;
}

/** A pod for each node, a ReplicaSet for the controller manager, and a service for kube-proxy. */
export async function createTestObjects(api: Api, plan: Plan, run: string): Promise<void> {
  const image = imageNamed(plan, 'probe').reference;
  const podSpec = {
    tolerations: [{ operator: 'Exists' }],
    automountServiceAccountToken: false,
    terminationGracePeriodSeconds: 0,
    containers: [{ name: 'new', image, imagePullPolicy: 'Never', command: ['sleep', String(LIFETIME_SECONDS)] }],
  };
  const pods = plan.nodes.map(({ name }) => ({
    ...POD,
    metadata: metadataOf(run, name),
    // Affinity, because a pod with a nodeName bypasses the scheduler. On a busy node, runc may need a second try.
    spec: { ...podSpec, restartPolicy: 'OnFailure', affinity: affinityFor(name) },
  }));
  const labels = { 'replica-of': testObjectName(run) };
  const replicaSet = {
    ...REPLICA_SET,
    metadata: metadataOf(run),
    // Its controller writes its status even with no replicas, and that costs no node any time.
    spec: { replicas: 0, selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec } },
  };
  const service = {
    ...SERVICE,
    metadata: metadataOf(run),
    spec: {
      // Each node calls its own probe, so a broken tunnel is not blamed on kube-proxy.
      internalTrafficPolicy: 'Local',
      // A new port for each run: the address may be reused, and a stopped kube-proxy keeps the old rules.
      ports: [{ port: 10_000 + (Number.parseInt(run, 16) % 20_000) }],
    },
  };
  await allFinished([...pods, replicaSet, service].map((object) => apply(api, object)));
}

/** Makes the probes the test service's backends. A selector would need the controller manager. */
export function setTestEndpoints(api: Api, nodes: NodeView[], run: string): Promise<void> {
  const metadata = metadataOf(run);
  const slice = {
    ...ENDPOINT_SLICE,
    metadata: { ...metadata, labels: { ...metadata.labels, 'kubernetes.io/service-name': metadata.name } },
    addressType: 'IPv4',
    ports: [{ name: '', port: PROBE_PORT }],
    endpoints: nodes.flatMap(({ name, probe }) =>
      probe ? [{ addresses: [probe.address], nodeName: name, conditions: { ready: true } }] : [],
    ),
  };
  return apply(api, slice);
}

/** Runs whose objects are too old to be in use. Age is relative to this run's objects, so the host's clock is not used. */
export function findStaleRuns(objects: { metadata: Metadata }[], run: string): string[] {
  const created = new Map<string, number>();
  for (const { metadata } of objects) {
    const [, id] = /^new-(?:.+-)?([\da-f]{6})$/.exec(metadata.name) ?? [];
    if (id && metadata.labels?.run === id) created.set(id, Date.parse(metadata.creationTimestamp ?? ''));
  }
  const limit = (created.get(run) ?? -Infinity) - LIFETIME_SECONDS * 1000;
  return [...created].filter(([, time]) => time < limit).map(([id]) => id);
}

export async function deleteTestObjects(api: Api, run: string): Promise<void> {
  await allFinished(
    [POD, REPLICA_SET, SERVICE, ENDPOINT_SLICE].map((type) =>
      api.delete(`${collectionOf(type, PROBE_NAMESPACE)}?labelSelector=run%3D${run}`),
    ),
  );
}

function metadataOf(run: string, node?: string): { name: string; namespace: string; labels: { run: string } } {
  return { name: testObjectName(run, node), namespace: PROBE_NAMESPACE, labels: { run } };
}

function affinityFor(node: string): object {
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] }];
  return { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
}
