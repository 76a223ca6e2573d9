import type { CheckResult } from '../../cluster/checks/check.js';
import type { Lister } from './api-facts.js';
import type { PodFacts } from './facts.js';

/** Runs a bash script as root and returns what it printed. It fails where the machine cannot be reached. */
export type Shell = (script: string) => Promise<string>;

/** The ways into a cluster. Any of them may be missing or broken. */
export interface Subject {
  list?: Lister;
  shells: Map<string, Shell>;
  /** For pods on nodes that there is no shell on. */
  logOf?(pod: PodFacts): Promise<string>;
  /** Whether nodes may send traffic to each other and to their resolvers. */
  sendsProbes: boolean;
  /** Resolvers whose silence is no fault of the cluster, because the lab or its host is offline. */
  silentResolvers?: string[];
  check?(): Promise<CheckResult[]>;
  /** How many times the usual deadlines it gets. */
  timeoutScale: number;
}
