import { existsSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { mkdir, readFile, rm, unlink, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { onExit } from 'signal-exit';
import { codeOf, hostLacks } from './errors.js';
import { sha256, unlessMissing } from './files.js';
import { retryUntil, waitUntil } from './wait.js';

type Release = () => Promise<void>;

const MAX_WAIT_SECONDS = 2 * 60 * 60;
// A holder that is suspended, or was killed on another computer, stops refreshing its lock. Then others can take it.
const OPTIONS = { realpath: false, stale: 10_000, update: 2000 };
// After the computer has slept, every lock looks stale. Its holder gets this long to refresh it.
const WAKE_UP_SECONDS = 3;

/**
 * Runs `work` while no other process holds the same lock. `onWait` is called once, with the holder. If another process
 * takes the lock over, this process exits with an uncaught error, because nothing else stops `work` at once.
 */
export async function withLock<T>(name: string, onWait: (holder: string) => void, work: () => Promise<T>): Promise<T> {
  await mkdir(path.dirname(name), { recursive: true });
  let release = await tryLock(name);
  if (!release) {
    const holder = (await readHolder(name)) || 'another process';
    onWait(holder);
    release = await retryUntil(() => tryLock(name), Boolean, { seconds: MAX_WAIT_SECONDS, everyMs: 250 });
    if (!release) throw hostLacks(`Timed out waiting for ${holder}.`, 'Stop that process and try again.');
  }
  const self = `\`lab ${process.argv[2] ?? ''}\` (process ${process.pid})`;
  const [holderFile, claim] = [`${name}.holder`, claimFile(name, process.pid)];
  const cleanUp = (): void => {
    rmSync(claim, { force: true });
    // After a takeover, the file belongs to the other process.
    if (existsSync(holderFile) && readFileSync(holderFile, 'utf8') === self) rmSync(holderFile);
  };
  const cancelCleanup = onExit(cleanUp);
  try {
    await writeFile(holderFile, self);
    await writeFile(claim, '');
    return await work();
  } finally {
    cancelCleanup();
    cleanUp();
    // If this fails, the lock goes stale by itself. The result of the work matters more.
    await release().catch(() => {});
  }
}

export function isLocked(name: string): Promise<boolean> {
  return lockfile.check(name, OPTIONS);
}

/** The lab command that holds the lock now, such as "up". */
export async function commandHolding(name: string): Promise<string | undefined> {
  if (!(await isLocked(name))) return undefined;
  return /`lab (\S+)`/.exec(await readHolder(name))?.[1];
}

async function readHolder(name: string): Promise<string> {
  return (await unlessMissing(readFile(`${name}.holder`, 'utf8'))) ?? '';
}

/** Its name includes where the id is valid. A folder can be shared with another computer, a container or WSL. */
function claimFile(name: string, pid: number): string {
  const place = [hostname(), process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : ''];
  return `${name}.${sha256(place.join()).slice(0, 8)}-${pid}`;
}

/** Frees the lock of a holder that was killed. Only one process can remove the claim, so only one frees the lock. */
async function freeIfAbandoned(name: string): Promise<void> {
  const pid = Number(/\(process (\d+)\)$/.exec(await readHolder(name))?.[1]);
  if (!pid || isAlive(pid)) return;
  const isFirst = await unlessMissing(unlink(claimFile(name, pid)).then(() => true));
  if (isFirst) await rm(`${name}.lock`, { recursive: true, force: true });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

async function tryLock(name: string): Promise<Release | undefined> {
  await freeIfAbandoned(name);
  const isNotStale = async (): Promise<boolean> => (await isLocked(name)) || !existsSync(`${name}.lock`);
  await waitUntil(isNotStale, { seconds: WAKE_UP_SECONDS });
  const onCompromised = (): never => {
    throw hostLacks(
      `This command stopped because it lost its lock (${name}.lock).`,
      'If a lab command is suspended, another one can take its lock. Run this command again.',
    );
  };
  try {
    return await lockfile.lock(name, { ...OPTIONS, onCompromised });
  } catch (error) {
    if (codeOf(error) === 'ELOCKED') return undefined;
    throw error;
  }
}
