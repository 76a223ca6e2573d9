import { ADMIN_CONF } from '../../config/node-paths.js';
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import type { Remote } from '../../machines/remote/remote.js';
import type { Note } from '../../util/progress.js';
import type { Lab } from '../lab/lab.js';
import type { Origin } from './origin.js';

export const KUBECTL = `kubectl --kubeconfig ${ADMIN_CONF}`;

/** One thing done to nodes. A node goes through its steps in order, and nodes go side by side. */
export interface Step {
  /** Names the mark that the step leaves on a node, so it is part of the stored format. */
  id: string;
  title: string;
  appliesTo(node: PlannedNode, plan: Plan, origin: Origin): boolean;
  /** Steps that must be finished on all of their nodes first. */
  after?: Step | Step[];
  /** Takes these nodes one at a time. */
  inTurn?(node: PlannedNode): boolean;
  /** It must know when it runs a second time, which costs a mark at its start. */
  needsRetryFlag?: boolean;
  run(context: StepContext): Promise<void>;
}

export interface StepContext {
  lab: Lab;
  plan: Plan;
  node: PlannedNode;
  remote: Remote;
  /** The control plane that lets others join. It is cp1, unless cp1 itself has to join. */
  controlPlane: Remote;
  /** An earlier run began this step here and did not finish it. Told only to a step that minds. */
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
