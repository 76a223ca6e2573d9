// Where cp1's machine was lost and made anew, the others are still in the cluster that went with it.
import type { Plan } from '../plan/plan.js';
import { hostLacks } from '../support/errors.js';
import type { Progress } from '../support/progress.js';
import { listOf } from '../support/text.js';
import type { BootedNode, Booting } from './await-boot.js';
import { MARKS } from './marks.js';

const UNDONE = ['join.done', 'pod-network.done'];

const isOrphan = (node: BootedNode, first: BootedNode): boolean =>
  node.marks.includes('join.done') && !first.marks.includes('init.done');

/** Other control planes still hold the cluster's data, which forming it anew would throw away. */
export async function refuseSecondCluster(plan: Plan, booting: Booting): Promise<void> {
  const first = await booting.of(plan.nodes[0]);
  const controlPlanes = await Promise.all(plan.nodes.filter(({ role }) => role === 'control-plane').map(booting.of));
  const keepers = controlPlanes.filter((node) => isOrphan(node, first)).map(({ remote }) => remote.node);
  if (keepers.length === 0) return;
  throw hostLacks(
    `${first.remote.node} is a new machine, and the cluster lives on in ${listOf(keepers)}.`,
    `Join it by hand, restore a snapshot, or start over with \`lab destroy ${plan.name}\`.`,
  );
}

export async function releaseIfOrphan(node: BootedNode, first: BootedNode, progress: Progress): Promise<BootedNode> {
  if (!isOrphan(node, first)) return node;
  progress.say(
    `${first.remote.node} is a new machine, and the cluster was lost with the old one. ${node.remote.node} joins anew.`,
  );
  await node.remote.run(`cd ${MARKS}; rm -f ${UNDONE.join(' ')}`);
  return { ...node, marks: node.marks.filter((mark) => !UNDONE.includes(mark)) };
}
