import type { Plan } from '../../config/plan/plan.js';
import type { ClusterView, NodeView } from './cluster-view.js';

export type CheckStatus = 'pass' | 'fail' | 'skipped' | 'unknown';

export interface CheckResult {
  id: string;
  status: CheckStatus;
  detail: string;
  /** For pod-to-pod: the outcome by sender, then by receiver. */
  matrix?: Record<string, Record<string, Outcome['status']>>;
}

export interface Outcome {
  status: 'pass' | 'fail' | 'unknown';
  reason?: string;
}

/** One attempt, made from one node. */
export interface Trial {
  /** The receiver, where it is a node or belongs to one. */
  to?: string;
  /** Either it is settled by what the API server says, or there is something to run. */
  action: Outcome | Command;
}

export interface Command {
  /** On the node, in its probe pod's network, in the probe pod altogether, or as arguments of the host's kubectl. */
  where: 'node' | 'pod-network' | 'pod' | 'kubectl';
  words: string[];
  /** How much longer than one request it may take. */
  extraSeconds?: number;
  /** What is wrong with the output of a command that succeeded, if anything. */
  objection(output: string): string | undefined;
}

export interface Check {
  id: string;
  /** What a pass shows. */
  claim: string;
  /** Left out of a lab's results altogether where this says no. */
  belongsTo?(plan: Plan): boolean;
  /** Also asked about nodes that are down, which the other checks go round. */
  judgesDownNodes?: boolean;
  /** Why it does not apply to this lab, if it does not. */
  skip?(cluster: ClusterView): string | undefined;
  /** A check has either trials from each node, or one verdict on the whole cluster. */
  trials?(from: NodeView, cluster: ClusterView, seconds: number): Trial[];
  verdict?(cluster: ClusterView): Outcome;
  drawsMatrix?: boolean;
}

export const PASS: Outcome = { status: 'pass' };

export function fail(reason: string): Outcome {
  return { status: 'fail', reason };
}

export function unknown(reason: string): Outcome {
  return { status: 'unknown', reason };
}

export function expecting(wanted: string): Command['objection'] {
  return (output) =>
    output.trim() === wanted ? undefined : `got "${output.trim().slice(0, 60)}" instead of "${wanted}"`;
}
