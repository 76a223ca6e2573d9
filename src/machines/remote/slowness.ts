import type { Remote } from './remote.js';

const MOST_SLOWNESS = 20;
const TIME_A_LOOP = `began=$(date +%s%6N); for ((i = 0; i < 20000; i++)); do :; done; echo $(($(date +%s%6N) - began))`;
// The loop takes a laptop less than half of this.
const USUAL_MICROSECONDS = 150_000;

/** How many times slower than a laptop the node is just now. */
export async function measureTimeoutScale(remote: Remote, seconds = 30): Promise<number> {
  return Math.min(
    MOST_SLOWNESS,
    Math.ceil(Number(await remote.run(TIME_A_LOOP, { seconds })) / USUAL_MICROSECONDS) || 1,
  );
}
