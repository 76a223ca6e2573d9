import type { Remote } from './remote.js';

const MAX_TIMEOUT_SCALE = 20;
const TIME_A_LOOP = `began=$(date +%s%6N); for ((i = 0; i < 20000; i++)); do :; done; echo $(($(date +%s%6N) - began))`;
// On a laptop, the loop takes less than half of this time.
const BASELINE_MICROSECONDS = 150_000;

/** How many times slower than a laptop the node is now. */
export async function measureTimeoutScale(remote: Remote, seconds = 30): Promise<number> {
  return Math.min(
    MAX_TIMEOUT_SCALE,
    Math.ceil(Number(await remote.run(TIME_A_LOOP, { seconds })) / BASELINE_MICROSECONDS) || 1,
  );
}
