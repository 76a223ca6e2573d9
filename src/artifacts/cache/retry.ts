import { setTimeout as delay } from 'node:timers/promises';
import { ExitCode, LabError } from '../../util/errors.js';
import { RequestFailure } from './failure.js';
import { proxyAdvice } from './proxy.js';

/** A step's status. A retry is marked, so that it can stay on the screen and in the log. */
export type DownloadNote = (status: string, isRetry?: boolean) => void;

/** A request that failed and is not retried again. */
export class DownloadError extends LabError {
  constructor(
    readonly failure: RequestFailure,
    advice: string[],
  ) {
    super(ExitCode.hostLacks, `Cannot download from ${new URL(failure.url).host}: ${failure.message}.`, advice);
  }
}

interface Budget {
  /** Failures in a row. New bytes start the count and the time again. */
  tries: number;
  seconds: number;
  maxPause: number;
}

// A first download makes about 80 requests, of up to three hops each. If one hop in five fails, twelve tries lose
// fewer than one run in 1,000. The pauses add up to a minute, which is longer than registry.k8s.io's 30 s rate limit.
const HOST_HAS_ANSWERED: Budget = { tries: 12, seconds: 180, maxPause: 15 };
// A filter that resets every connection should not cost that minute.
const HOST_NEVER_ANSWERED: Budget = { tries: 12, seconds: 40, maxPause: 1 };
const NO_CONNECTION: Budget = { tries: 6, seconds: 15, maxPause: 1 };

const FIRST_PAUSE = 0.25;
const MAX_RETRY_AFTER = 300;

/** Tests replace the pause. */
export const clock = { pause: (seconds: number): Promise<void> => delay(seconds * 1000) };

interface RetryOptions {
  hasAnswered(): boolean;
  /** How much has arrived so far. */
  received?(): number;
  note?: DownloadNote;
}

/**
 * Repeats `attempt`, which receives the number of failures in a row, until it works or its budget is used up.
 * p-retry does not fit: its count cannot start again, and its pauses cannot follow Retry-After.
 */
export async function withRetries<T>(attempt: (failures: number) => Promise<T>, job: RetryOptions): Promise<T> {
  let furthest = job.received?.() ?? 0;
  let failures = 0;
  let since = performance.now();
  for (;;) {
    try {
      return await attempt(failures);
    } catch (failure) {
      if (!(failure instanceof RequestFailure)) throw failure;
      const received = job.received?.() ?? 0;
      if (received > furthest) [furthest, failures, since] = [received, 0, performance.now()];
      failures += 1;

      const budget = budgetFor(failure, job.hasAnswered());
      const asked = failure.retryAfterSeconds ?? 0;
      if (asked > MAX_RETRY_AFTER) {
        throw await giveUp(failure, `The server asks you to wait ${Math.ceil(asked / 60)} minutes.`);
      }
      if (!budget) throw await giveUp(failure);
      if (failures >= budget.tries || performance.now() - since > budget.seconds * 1000) throw await giveUp(failure);

      // Random jitter prevents all computers in a class from retrying at the same time.
      const backoff = Math.min(budget.maxPause, FIRST_PAUSE * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);
      const pause = asked + backoff;
      job.note?.(`${new URL(failure.url).host}: ${failure.message}; retry ${failures} in ${Math.ceil(pause)} s`, true);
      await clock.pause(pause);
      since += asked * 1000;
    }
  }
}

function budgetFor({ kind }: RequestFailure, hasAnswered: boolean): Budget | undefined {
  if (kind === 'refused' || kind === 'sign-in') return undefined;
  if (hasAnswered) return HOST_HAS_ANSWERED;
  return kind === 'unreachable' ? NO_CONNECTION : HOST_NEVER_ANSWERED;
}

async function giveUp(failure: RequestFailure, ...first: string[]): Promise<DownloadError> {
  const aboutProxy = failure.status === undefined ? await proxyAdvice(failure.url) : [];
  return new DownloadError(failure, [...first, ...aboutProxy, ...failure.advice]);
}
