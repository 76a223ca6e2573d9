import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { codeOf, hostLacks } from './errors.js';
import { unlessMissing } from './files.js';
import { retryUntil } from './wait.js';

type Release = () => Promise<void>;

const LONGEST_WAIT_SECONDS = 2 * 60 * 60;
// A killed holder stops refreshing its lock, which others may take after this long.
const STALE_MS = 10_000;

/** Runs `work` while no other process holds the same lock. `onWait` hears, once, who is in the way. */
export async function withLock<T>(name: string, onWait: (holder: string) => void, work: () => Promise<T>): Promise<T> {
  await mkdir(path.dirname(name), { recursive: true });
  const holderFile = `${name}.holder`;
  let release = await tryLock(name);
  if (!release) {
    const holder = (await unlessMissing(readFile(holderFile, 'utf8'))) || 'another process';
    onWait(holder);
    release = await retryUntil(() => tryLock(name), Boolean, { seconds: LONGEST_WAIT_SECONDS, everyMs: 250 });
    if (!release) throw hostLacks(`Gave up waiting for ${holder}.`, 'End that process and try again.');
  }
  try {
    await writeFile(holderFile, `\`lab ${process.argv[2] ?? ''}\` (process ${process.pid})`);
    return await work();
  } finally {
    await rm(holderFile, { force: true });
    // A lock that was lost while the host slept cannot be released, and need not be.
    await release().catch(() => {});
  }
}

async function tryLock(name: string): Promise<Release | undefined> {
  try {
    return await lockfile.lock(name, { realpath: false, stale: STALE_MS, update: 2000, onCompromised: () => {} });
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return undefined;
    throw error;
  }
}
