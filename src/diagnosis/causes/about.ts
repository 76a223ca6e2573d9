import type { Step, Test } from './finding.js';
import type { CauseId } from './ids.js';

/** What is known of a cause, wherever its evidence comes from. */
export interface About {
  id: CauseId;
  /** The fault in one line, with no full stop. */
  title: string;
  /** From the cause to the symptom, a sentence for each link. */
  chain: string[];
  /** For any kubeadm cluster, with placeholders such as <node-address>. */
  fix: Step[];
  test: Test;
  /** Causes whose signs this one also produces. Seen together with it, they are folded under it. */
  leadsTo?: CauseId[];
}
