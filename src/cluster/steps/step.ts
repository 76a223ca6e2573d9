import { ADMIN_CONF } from '../../config/node-paths.js';
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import type { Remote } from '../../machines/remote/remote.js';
import type { Note } from '../../util/progress.js';
import type { Lab } from '../lab/lab.js';
import type { Origin } from './origin.js';

export const KUBECTL = `kubectl --kubeconfig ${ADMIN_CONF}`;

/** Each node runs its steps in order. Different nodes run in parallel. */
export interface Step {
  /** Names the mark that the step leaves on a node, so it is part of the stored format. */
  id: string;
  title: string;
  appliesTo(node: PlannedNode, plan: Plan, origin: Origin): boolean;
  /** Steps that must be finished on all of their nodes first. */
  after?: Step | Step[];
  /** These nodes run the step one at a time. */
  oneAtATime?(node: PlannedNode): boolean;
  /** The step reads `isRetry`. This costs one more command, to leave a mark when it starts. */
  needsRetryFlag?: boolean;
  run(context: StepContext): Promise<void>;
}

export interface StepContext {
  lab: Lab;
  plan: Plan;
  node: PlannedNode;
  remote: Remote;
  /** The control plane that other nodes join. It is cp1, unless cp1 itself has to join. */
  controlPlane: Remote;
  /** An earlier run began this step here and did not finish it. Set only with `needsRetryFlag`. */
  isRetry: boolean;
  /** The cluster is from an earlier run, and may remember a machine that had this node's name. */
  wasFormed: boolean;
  note: Note;
}

/** The node that runs `kubeadm init`, and applies what the cluster needs once. */
export function formsCluster(node: PlannedNode, plan: Plan, { cp1Forms }: Origin): boolean {
  return !plan.bare && cp1Forms && isFirstControlPlane(node, plan);
}

export function isFirstControlPlane(node: PlannedNode, plan: Plan): boolean {
  return node.name === plan.nodes[0].name;
}
