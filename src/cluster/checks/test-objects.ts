// What is already running says nothing about whether the cluster still acts on a change. So each run of the checks
// creates objects of its own, and deletes them when it ends.
import { imageNamed } from '../../config/plan/images.js';
import type { Plan } from '../../config/plan/plan.js';
import { allFinished } from '../../util/wait.js';
import type { Api } from './api.js';
import type { NodeView } from './cluster-view.js';
import { apply, collectionOf, PROBE_NAMESPACE, PROBE_PORT } from './probes.js';

const POD = { apiVersion: 'v1', kind: 'Pod' };
const SERVICE = { apiVersion: 'v1', kind: 'Service' };
const ENDPOINT_SLICE = { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice' };
const REPLICA_SET = { apiVersion: 'apps/v1', kind: 'ReplicaSet' };

export const REPLICA_SETS = collectionOf(REPLICA_SET, PROBE_NAMESPACE);

/** `run` is a random hexadecimal number. */
export function testObjectName(run: string, node?: string): string {
  return node ? `new-${node}-${run}` : `new-${run}`;
}

/** A pod for each node, a ReplicaSet for the controller manager, and a service for kube-proxy. */
export async function createTestObjects(api: Api, plan: Plan, run: string): Promise<void> {
  const podSpec = {
    tolerations: [{ operator: 'Exists' }],
    automountServiceAccountToken: false,
    terminationGracePeriodSeconds: 0,
    containers: [
      { name: 'new', image: imageNamed(plan, 'probe').reference, imagePullPolicy: 'Never', command: ['sleep', '3600'] },
    ],
  };
  const pods = plan.nodes.map(({ name }) => ({
    ...POD,
    metadata: metadataOf(run, name),
    // Affinity, because a pod with a nodeName bypasses the scheduler.
    spec: { ...podSpec, restartPolicy: 'Never', affinity: affinityFor(name) },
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
      // The address may be one that an earlier run had, and a dead kube-proxy keeps that run's rules.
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
