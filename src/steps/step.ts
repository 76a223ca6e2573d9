import { ADMIN_CONF } from '../facts/view/machine.js';
import type { Lab } from '../lab/lab.js';
import type { Plan, PlannedNode } from '../plan/plan.js';
import type { Remote } from '../remote/remote.js';
import type { Note } from '../support/progress.js';

export const KUBECTL = `kubectl --kubeconfig ${ADMIN_CONF}`;

/** One thing done to nodes. A node goes through its steps in order, and nodes go side by side. */
export interface Step {
  /** Names the mark that the step leaves on a node, so it is part of the stored format. */
  id: string;
  title: string;
  appliesTo(node: PlannedNode, plan: Plan): boolean;
  /** A step that must be finished on all of its nodes first. */
  after?: Step;
  /** Takes these nodes one at a time. */
  inTurn?(node: PlannedNode): boolean;
  /** It must know when it runs a second time, which costs a mark at its start. */
  mindsRetry?: boolean;
  run(context: StepContext): Promise<void>;
}

export interface StepContext {
  lab: Lab;
  plan: Plan;
  node: PlannedNode;
  remote: Remote;
  /** The connection to cp1. */
  firstControlPlane: Remote;
  /** An earlier run began this step here and did not finish it. Told only to a step that minds. */
  isRetry: boolean;
  /** The cluster is from an earlier run, and may remember a machine that had this node's name. */
  wasFormed: boolean;
  note: Note;
}

export function isFirstControlPlane(node: PlannedNode, plan: Plan): boolean {
  return node.name === plan.nodes[0].name;
}
