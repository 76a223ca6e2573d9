import { createHash, randomBytes } from 'node:crypto';
import { createReadStream, existsSync, rmSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, realpath, rm, statfs, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import gracefulFs from 'graceful-fs';
import pLimit, { type LimitFunction } from 'p-limit';
import pRetry from 'p-retry';
import { onExit } from 'signal-exit';
import { codeOf } from './errors.js';

const IN_USE_CODES = process.platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : [];

/** On Windows a virus scanner opens each new file, and a rename fails until it is done. This one waits. */
export function rename(from: string, to: string): Promise<void> {
  // graceful-fs waits up to a minute, but only while `to` does not exist. The retries are for replacing a file.
  return pRetry(() => promisify(gracefulFs.rename)(from, to), {
    shouldRetry: (error) => IN_USE_CODES.includes(codeOf(error) ?? ''),
    minTimeout: 20,
    maxRetryTime: 10_000,
  });
}

/** Removes a file or a folder, if it exists. Like `rename`, it waits for a virus scanner. */
export function remove(target: string): Promise<void> {
  return rm(target, { recursive: true, force: true, maxRetries: process.platform === 'win32' ? 10 : 3 });
}

const writeQueues = new Map<string, LimitFunction>();

/** Writes the complete file or nothing, and creates its folder. Writes to one file happen in the order of the calls. */
export function writeAtomic(file: string, content: string | Buffer, mode = 0o644): Promise<void> {
  const queue = writeQueues.get(file) ?? pLimit(1);
  writeQueues.set(file, queue);
  return queue(async () => {
    await mkdir(path.dirname(file), { recursive: true });
    // A link stays a link.
    const target = (await unlessMissing(realpath(file))) ?? file;
    const draft = `${target}.${randomBytes(4).toString('hex')}`;
    const cancelCleanup = onExit(() => rmSync(draft, { force: true }));
    try {
      await writeFile(draft, content, { mode, flag: 'wx', flush: true });
      await chmod(draft, mode).catch(() => {}); // A USB stick's FAT has no modes.
      await rename(draft, target);
    } catch (error) {
      await remove(draft).catch(() => {});
      throw error;
    } finally {
      cancelCleanup();
    }
  });
}

export async function copyInto(file: string, copy: string, mode = 0o755): Promise<void> {
  await mkdir(path.dirname(copy), { recursive: true });
  await copyFile(file, copy);
  await chmod(copy, mode);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

export function writeJson(file: string, value: unknown, mode?: number): Promise<void> {
  return writeAtomic(file, jsonText(value), mode);
}

export async function namesIn(folder: string): Promise<string[]> {
  return ((await unlessMissing(readdir(folder))) ?? []).sort();
}

export async function unlessMissing<T>(access: Promise<T>): Promise<T | undefined> {
  try {
    return await access;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The free space on the folder's disk. The folder does not need to exist. */
export async function freeBytes(folder: string): Promise<number> {
  let existing = path.resolve(folder);
  while (!existsSync(existing) && existing !== path.dirname(existing)) existing = path.dirname(existing);
  const { bavail, bsize } = await statfs(existing);
  return bavail * bsize;
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export async function hashFile(file: string, algorithm = 'sha256'): Promise<string> {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), hash);
  return hash.digest('hex');
}
