import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';

export interface Deadline {
  seconds: number;
  everyMs?: number;
}

/**
 * The pause between two polls. A poll uses the same CPUs as the work that it waits for, so on a slow host
 * the pause grows faster than `timeoutScale`.
 */
export function pauseMs(defaultMs: number, timeoutScale: number): number {
  return Math.round(defaultMs * Math.max(1, 2 * timeoutScale - 1));
}

/** Repeats `attempt` until `accept` returns true or the deadline passes. Returns the last result in both cases. */
export async function retryUntil<T>(
  attempt: () => Promise<T> | T,
  accept: (result: T) => boolean,
  { seconds, everyMs = 100 }: Deadline,
): Promise<T> {
  const end = performance.now() + seconds * 1000;
  for (;;) {
    const result = await attempt();
    if (accept(result) || performance.now() >= end) return result;
    await delay(everyMs);
  }
}

/** Whether the condition became true before the deadline. */
export function waitUntil(condition: () => Promise<boolean> | boolean, deadline: Deadline): Promise<boolean> {
  return retryUntil(condition, (met) => met, deadline);
}

/** Like Promise.all, but waits for all work before it fails, so that nothing still runs after an error. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Maps at most `concurrency` items at a time. After a failure no more items start, and those that started finish. */
export async function mapConcurrently<Item, Result>(
  concurrency: number,
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const limit = pLimit(concurrency);
  let failure: { error: unknown } | undefined;
  const run = async (item: Item): Promise<Result> => {
    if (failure) throw failure.error;
    try {
      return await work(item);
    } catch (error) {
      failure ??= { error };
      throw error;
    }
  };
  return allFinished(items.map((item) => limit(run, item)));
}

/** The factor on every deadline that the user has asked for, if any. */
export function requestedTimeoutScale(): number | undefined {
  return Number(process.env.LAB_PATIENCE) > 0 ? Number(process.env.LAB_PATIENCE) : undefined;
}
