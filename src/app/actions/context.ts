import type { Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import { type Progress, silentProgress } from '../../util/progress.js';

/** What a use case needs from its caller: the command line, a page or a test. A use case never touches a terminal. */
export interface Context {
  progress: Progress;
  /** Asks before something of the user's is lost. */
  consent: Consent;
  /** Asks a question whose default answer is yes. It is absent if nobody can answer. */
  confirm?(question: string): Promise<boolean>;
  /** From now on, the progress is also written to this file. */
  logTo?(file: string): void;
  /** The factor on every timeout that the user has set. Without it, each lab measures its own. */
  timeoutScale?: number;
  /** Once it is aborted, a use case starts no further step. */
  signal: AbortSignal;
}

/** By default, a context shows no progress and refuses every loss. */
export function createContext(given: Partial<Context> = {}): Context {
  const { progress = silentProgress, consent = refuse, signal = new AbortController().signal } = given;
  const step: Progress['step'] = async (title, work) => {
    signal.throwIfAborted();
    return progress.step(title, work);
  };
  return { ...given, consent, signal, progress: { say: progress.say, log: progress.log, step } };
}

const refuse: Consent = (loss) => Promise.reject(badInput(loss, 'Nothing was changed.'));
