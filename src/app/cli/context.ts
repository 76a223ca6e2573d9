import { onExit } from 'signal-exit';
import { requestedTimeoutScale } from '../../util/wait.js';
import { type Context, createContext } from '../actions/context.js';
import { type ConsentFlags, confirm, consentFrom } from './consent.js';
import { Reporter } from './reporter.js';

/** The context of a command. `flag` is the option with which the user agrees to a loss in advance. */
export function contextFrom(args: ConsentFlags = {}, flag: keyof ConsentFlags = 'yes'): Context {
  const reporter = new Reporter();
  const interrupted = new AbortController();
  // Ctrl-C still ends the process at once. Every step can be repeated, so there is nothing to wait for.
  onExit(() => interrupted.abort());
  return createContext({
    progress: reporter,
    consent: consentFrom(args, flag),
    confirm: process.stdin.isTTY ? (question) => confirm(question, true) : undefined,
    logTo: (file) => reporter.logFile.writeTo(file),
    timeoutScale: requestedTimeoutScale(),
    signal: interrupted.signal,
  });
}
