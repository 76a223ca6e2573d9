import type { About } from './about.js';
import type { LiveRule } from './live-rule.js';
import type { PostRule, SymptomPrior } from './post-rule.js';

/** All that is known of one cause, and how it is recognised. */
export interface Cause extends About {
  /** Absent where the fault is on the host, before there is a cluster. */
  inCluster?: LiveRule;
  inPost: PostRule;
  /** Absent where the cause always names itself. */
  prior?: SymptomPrior;
}
