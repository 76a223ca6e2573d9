import { retryUntil } from '../../util/wait.js';
import { Api } from '../checks/api.js';
import { isReady, type KubeNode, type Pod } from '../checks/objects.js';
import { PROBE_NAMESPACE } from '../checks/probes.js';
import type { Lab } from '../lab/lab.js';

const RETURN_SECONDS = 60;

interface NodePod {
  spec: { priorityClassName?: string };
  status: { containerStatuses?: { state?: { running?: { startedAt?: string } } }[] };
}

/** Waits until a node that was started at `since` is back in the cluster. False after a timeout. */
export async function awaitReturn(lab: Lab, node: string, since: Date): Promise<boolean> {
  const api = await Api.open(lab);
  if (!api) return false;
  const deadline = { seconds: lab.scaled(RETURN_SECONDS), everyMs: lab.pauseMs(250) };
  return retryUntil(() => areBack(api, [node], since), Boolean, deadline).finally(() => api.close());
}

/** The API server keeps the last status of a node that has just stopped, so Ready alone proves nothing. */
export async function areBack(api: Api, nodes: string[], since: Date): Promise<boolean> {
  const isBack = async (node: string): Promise<boolean> => {
    const [[registered], pods] = await Promise.all([
      api.list<KubeNode>(`/api/v1/nodes?fieldSelector=metadata.name%3D${node}`),
      api.list<Pod & NodePod>(`/api/v1/pods?fieldSelector=spec.nodeName%3D${node}`),
    ]);
    return isReady(registered) && pods.filter(isSystemPod).every((pod) => isReady(pod) && hasStartedSince(pod, since));
  };
  return (await Promise.all(nodes.map((node) => isBack(node).catch(() => false)))).every(Boolean);
}

/** A user's own pod may never be ready. */
function isSystemPod({ metadata, spec }: Pod & NodePod): boolean {
  const isCritical = spec.priorityClassName?.startsWith('system-') ?? false;
  return !metadata.deletionTimestamp && (isCritical || metadata.namespace === PROBE_NAMESPACE);
}

function hasStartedSince({ status }: NodePod, since: Date): boolean {
  return (status.containerStatuses ?? []).every(({ state }) => new Date(state?.running?.startedAt ?? 0) >= since);
}
