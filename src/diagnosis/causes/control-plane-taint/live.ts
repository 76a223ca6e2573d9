import { fromApi, type LiveRule } from '../live-rule.js';
import { fix } from './fix.js';

const TAINT = /^node-role\.kubernetes\.io\/(control-plane|master)$/;

export const inCluster: LiveRule = (cluster) => {
  const taints = cluster.nodes.map((node) => node.taints.find((key) => TAINT.test(key)));
  if (taints.length === 0 || !taints.every(Boolean)) return undefined;
  // Newer schedulers do not say which taint it was.
  const isOnlyTaint = cluster.nodes.every((node) => node.taints.length === 1);
  const namesTheTaint = (message: string): boolean =>
    /node-role\.kubernetes\.io/.test(message) || (isOnlyTaint && /\btaint/.test(message));
  // The system's own pods tolerate this taint, so another one is keeping them waiting.
  const waiting = cluster
    .pods(/./)
    .find(
      ({ state, namespace, message }) =>
        state === 'Unschedulable' && namespace !== 'kube-system' && namesTheTaint(message),
    );
  const awaitsWorkers = cluster.machines.some(({ hasJoined }) => !hasJoined);
  return {
    confidence: waiting && !awaitsWorkers ? 'certain' : 'note',
    nodes: cluster.nodes.map(({ name }) => name),
    evidence: [
      fromApi(`every node has the taint ${taints[0]}`),
      ...(waiting ? [fromApi(`${waiting.name} is Pending: ${waiting.message}`)] : []),
    ],
    fix: fix({ admin: cluster.admin, taint: taints[0] }),
  };
};
