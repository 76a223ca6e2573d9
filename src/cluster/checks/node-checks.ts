import { CNIS } from '../../config/cni/index.js';
import { type Check, type Command, expecting, fail, type Outcome, PASS, type Trial, unknown } from './check.js';
import type { NodeView } from './cluster-view.js';
import { isReady, readyCondition } from './objects.js';
import { PROBE_NAMESPACE } from './probes.js';

export const nodesReady: Check = {
  id: 'nodes-ready',
  claim: 'every node is Ready',
  judgesDownNodes: true,
  trials({ registered }) {
    if (!registered) return settled(fail('has not joined'));
    return settled(
      isReady(registered) ? PASS : fail(`NotReady: ${readyCondition(registered)?.message ?? 'no status yet'}`),
    );
  },
};

export const nodeAddresses: Check = {
  id: 'node-addresses',
  claim: 'every node is registered with its planned address',
  trials: (node) =>
    hasAddress(node, node.registered?.status.addresses?.find(({ type }) => type === 'InternalIP')?.address),
};

export const tunnelEndpoints: Check = {
  id: 'tunnel-endpoints',
  claim: "every node's pods are reached over the cluster network",
  skip: ({ plan }) => (CNIS[plan.cni].endpointAnnotation ? undefined : 'lab did not install the pod network'),
  trials: (node, { plan }) =>
    hasAddress(node, node.registered?.metadata.annotations?.[CNIS[plan.cni].endpointAnnotation ?? '']?.split('/')[0]),
};

export const newPods: Check = {
  id: 'new-pods',
  claim: 'every node starts a new pod',
  trials({ registered, testPod: { hasStarted, isScheduled, trouble } }) {
    if (hasStarted) return settled(PASS);
    if (!registered) return settled(fail('has not joined'));
    return settled(
      isScheduled || trouble ? fail(trouble ?? 'the pod did not start in time') : unknown('needs the scheduler'),
    );
  },
};

export const logs: Check = {
  id: 'logs',
  claim: '`kubectl logs` works on every node',
  trials: (node) => throughKubelet(node, (pod) => ['logs', pod], expecting(`probe on ${node.name}`)),
};

export const exec: Check = {
  id: 'exec',
  claim: '`kubectl exec` works on every node',
  trials: (node) => throughKubelet(node, (pod) => ['exec', pod, '--', 'cat', '/www/name'], expecting(node.name)),
};

function settled(action: Outcome): Trial[] {
  return [{ action }];
}

function hasAddress({ registered, address }: NodeView, actual: string | undefined): Trial[] {
  if (!registered) return settled(unknown('has not joined'));
  return settled(actual === address ? PASS : fail(`has ${actual ?? 'none'} instead of ${address}`));
}

function throughKubelet(
  { probe }: NodeView,
  words: (pod: string) => string[],
  objection: Command['objection'],
): Trial[] {
  if (!probe) return settled(unknown('its probe pod is not running'));
  return [{ action: { where: 'kubectl', words: ['-n', PROBE_NAMESPACE, ...words(probe.pod)], objection } }];
}
