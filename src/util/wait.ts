import { setTimeout as delay } from 'node:timers/promises';

export interface Deadline {
  seconds: number;
  everyMs?: number;
}

/**
 * The pause between two looks at something that the lab's own processors are busy with. Where a look costs
 * `timeoutScale` times as much, it is made more seldom still, because there it delays what it waits for.
 */
export function pauseMs(usual: number, timeoutScale: number): number {
  return Math.round(usual * Math.max(1, 2 * timeoutScale - 1));
}

/** Repeats `attempt` until `accept` likes its result or time is up, and returns the last result either way. */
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

/** Whether the condition came true in time. */
export function waitUntil(condition: () => Promise<boolean> | boolean, deadline: Deadline): Promise<boolean> {
  return retryUntil(condition, (met) => met, deadline);
}

/** Like Promise.all, but lets everything finish before it fails, so that no work goes on behind an error. */
export async function allFinished<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Maps items with at most `lanes` under way at once. After a failure no further item is begun. */
export async function mapConcurrently<Item, Result>(
  lanes: number,
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  // The lanes draw from one generator, which a failing lane closes for all.
  const queue = (function* () {
    yield* items.entries();
  })();
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await allFinished(Array.from({ length: lanes }, lane));
  return results;
}

/** Lets `lanes` pieces of work run at a time, whoever brings them. */
export function limiter(lanes: number): <T>(work: () => Promise<T>) => Promise<T> {
  const running = new Set<Promise<unknown>>();
  return async (work) => {
    while (running.size >= lanes) await Promise.race(running);
    const result = work();
    const ended: Promise<unknown> = result.catch(() => {}).finally(() => running.delete(ended));
    running.add(ended);
    return result;
  };
}

/** The factor on every deadline that the user has asked for, if any. */
export function requestedTimeoutScale(): number | undefined {
  return Number(process.env.LAB_PATIENCE) > 0 ? Number(process.env.LAB_PATIENCE) : undefined;
}
