import type { Consent } from '../../util/consent.js';
import type { Progress } from '../../util/progress.js';

/** What a use case needs from its caller: the command line, a page or a test. A use case never touches a terminal. */
export interface Context {
  progress: Progress;
  /** Asks before something of the user's is lost. */
  consent: Consent;
  /** The factor on every timeout that the user has set. Without it, each lab measures its own. */
  timeoutScale?: number;
  /** Once it is aborted, a use case starts no further step. */
  signal: AbortSignal;
}
