import { copyFile, link, mkdir, open, truncate } from 'node:fs/promises';
import path from 'node:path';
import { hostLacks } from '../../util/errors.js';
import { hashFile, remove, rename, unlessMissing } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import { cacheDir } from '../../util/paths.js';
import { formatBytes } from '../../util/text.js';
import { RequestFailure } from './failure.js';
import { fetchText, get, type HttpResponse, type RequestOptions } from './http.js';
import type { DownloadNote } from './retry.js';

export interface Download extends RequestOptions {
  url: string;
  /** SHA-256 or SHA-512 in hex. The length shows which. It may have a prefix such as `sha256:`. */
  checksum: string;
  /** A path inside the cache. It appears only once the file is complete and verified. */
  to: string;
  note: DownloadNote;
  /** Called once, with the file's total size if the server reports it. Not called if nothing is left to download. */
  onStart?(bytes: number | undefined): void;
}

/** The stored file behind each download's `to`. */
const storedFiles = new Map<string, string>();

/**
 * Complete and partial downloads are stored under their checksum until `releaseDownloads`. So a later run resumes
 * them, even if the download succeeded and a later step failed.
 */
export async function download(job: Download): Promise<void> {
  const expected = hexOf(job.checksum);
  const stored = cacheDir('downloads', expected.slice(0, 64));
  storedFiles.set(job.to, stored);
  const onWait = (holder: string): void => job.note(`waiting for ${holder}`);
  await withLock(stored, onWait, async () => {
    const isComplete = (await unlessMissing(checksumOf(stored, expected))) === expected;
    if (!isComplete) await transferVerified(job, stored, expected);
    await linkOrCopy(stored, job.to);
  });
}

/** Deletes the stored files behind the downloads into `folder`, after the cache part is saved. */
export async function releaseDownloads(folder: string): Promise<void> {
  for (const [to, stored] of storedFiles) {
    if (!to.startsWith(`${folder}${path.sep}`)) continue;
    storedFiles.delete(to);
    // Images share layers.
    if ([...storedFiles.values()].includes(stored)) continue;
    const ignoreWait = (): void => {};
    await withLock(stored, ignoreWait, () => remove(stored));
  }
}

/** A hard link where the disk has them, so that the file takes its space once. The copy is never partial. */
export async function linkOrCopy(file: string, copy: string): Promise<void> {
  const draft = `${copy}.${process.pid}`;
  await mkdir(path.dirname(copy), { recursive: true });
  await link(file, draft).catch(() => copyFile(file, draft));
  await rename(draft, copy);
  // Renaming onto a link to the same file, which another process may just have made, leaves the draft.
  await remove(draft);
}

/** Reads a publisher's checksum file: one bare sum, or lines of `SUM  NAME`. */
export async function publishedChecksum(url: string, name: string, options: RequestOptions): Promise<string> {
  const lines = (await fetchText(url, options)).split('\n');
  for (const line of lines) {
    const [, sum, file] = /^([\da-f]{128}|[\da-f]{64})(?:\s+\*?(\S+))?$/i.exec(line.trim()) ?? [];
    if (sum && (file === undefined || path.posix.basename(file) === name)) return sum;
  }
  throw hostLacks(`${url} has no checksum for ${name}.`, 'If you use a mirror, it may be out of date.');
}

export function hexOf(checksum: string): string {
  const [, hex] = /^(?:sha\d+:)?([\da-f]{128}|[\da-f]{64})$/i.exec(checksum) ?? [];
  if (!hex) throw hostLacks(`"${checksum.slice(0, 80)}" is not a SHA-256 or SHA-512 checksum.`);
  return hex.toLowerCase();
}

/** The file's checksum, of the same kind as `like`. */
export function checksumOf(file: string, like: string): Promise<string> {
  return hashFile(file, hexOf(like).length === 64 ? 'sha256' : 'sha512');
}

async function transferVerified(job: Download, file: string, expected: string): Promise<void> {
  const { wasResumed } = await transfer(job, file);
  let actual = await checksumOf(file, expected);
  // The pieces may not belong together. A file that arrived in one piece would only be wrong again.
  if (actual !== expected && wasResumed) {
    await remove(file);
    await transfer({ ...job, onStart: undefined }, file);
    actual = await checksumOf(file, expected);
  }
  if (actual === expected) return;
  await remove(file);
  throw hostLacks(
    `${job.url.replace(/\?.*/, '')} has the wrong checksum. lab deleted the download.`,
    `Expected ${expected}, got ${actual}.`,
    'Run the command again. If it fails again, a proxy or a mirror changes the file, or the checksum is out of date.',
  );
}

async function transfer(job: Download, file: string): Promise<{ wasResumed: boolean }> {
  const handle = await open(file, 'a');
  let received = (await handle.stat()).size;
  let wasResumed = false;
  let { onStart } = job;

  async function read({ url, status, headers, body }: HttpResponse): Promise<void> {
    wasResumed = status !== 200;
    // The server has no more bytes. The checksum shows whether the file is correct.
    if (status === 416) return;
    // A server may ignore the range, or start it earlier.
    let position = status === 206 ? Number(/\d+/.exec(String(headers['content-range']))?.[0] ?? received) : 0;
    if (position > received) throw new RequestFailure('refused', url, 'the server sent the wrong part of the file');
    const length = Number(headers['content-length']);
    const total = length > 0 ? position + length : undefined;
    onStart?.(total);
    onStart = undefined;

    for await (const chunk of body) {
      // Truncate only now, so that a response that fails at once leaves the file as it is.
      if (position < received) await truncate(file, position);
      await handle.appendFile(chunk);
      position += chunk.length;
      received = position;
      job.note(`${formatBytes(received)}${total ? ` of ${formatBytes(total)}` : ''}`);
    }
  }

  await get(job.url, job, { read, received: () => received }).finally(() => handle.close());
  return { wasResumed };
}
