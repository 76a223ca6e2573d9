import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { hostLacks } from '../support/errors.js';
import { hashFile, unlessMissing } from '../support/files.js';
import { withLock } from '../support/lock.js';
import { cacheDir } from '../support/paths.js';
import type { Note } from '../support/progress.js';
import { formatBytes } from '../support/text.js';
import { fetchText, type RequestOptions, refusal, request, Unreachable } from './http.js';

export interface Download extends RequestOptions {
  url: string;
  /** SHA-256 or SHA-512 in hex, told apart by length. A prefix such as `sha256:` may stand before it. */
  checksum: string;
  /** A path inside the cache. It appears only once the file is whole and verified. */
  to: string;
  note: Note;
}

const TRIES_WITHOUT_GAIN = 3;

/** What has arrived is kept under its checksum, so that a later run goes on from there. */
export async function download(job: Download): Promise<void> {
  const expected = hexOf(job.checksum);
  const partial = cacheDir('downloads', expected.slice(0, 64));
  const onWait = (holder: string): void => job.note(`waiting for ${holder}`);
  await withLock(partial, onWait, async () => {
    const resumed = (await sizeOf(partial)) > 0;
    await transferWhole(job, partial);
    let actual = await checksumOf(partial, expected);
    if (actual !== expected && resumed) {
      await rm(partial);
      await transferWhole(job, partial);
      actual = await checksumOf(partial, expected);
    }
    if (actual !== expected) {
      await rm(partial);
      throw hostLacks(
        `${job.url} arrived with the wrong checksum, and was thrown away.`,
        `Expected ${expected}, got ${actual}.`,
        'A Wi-Fi sign-in page or a proxy may have answered instead of the server.',
      );
    }
    await mkdir(path.dirname(job.to), { recursive: true });
    await rename(partial, job.to);
  });
}

/** Reads a publisher's checksum file: one bare sum, or lines of `SUM  NAME`. */
export async function publishedChecksum(url: string, name: string, options: RequestOptions): Promise<string> {
  const lines = (await fetchText(url, options)).split('\n');
  for (const line of lines) {
    const [, sum, file] = /^([\da-f]{128}|[\da-f]{64})(?:\s+\*?(\S+))?$/i.exec(line.trim()) ?? [];
    if (sum && (file === undefined || path.posix.basename(file) === name)) return sum;
  }
  throw hostLacks(`${url} has no checksum for ${name}.`, 'A Wi-Fi sign-in page may have answered instead.');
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

async function transferWhole(job: Download, partial: string): Promise<void> {
  let furthest = await sizeOf(partial);
  for (let fruitless = 0; ; ) {
    try {
      return await transfer(job, partial);
    } catch (error) {
      const size = await sizeOf(partial);
      fruitless = size > furthest ? 0 : fruitless + 1;
      furthest = Math.max(furthest, size);
      if (!(error instanceof Unreachable) || fruitless >= TRIES_WITHOUT_GAIN) throw error;
    }
  }
}

async function transfer(job: Download, partial: string): Promise<void> {
  const have = await sizeOf(partial);
  const headers = { ...job.headers, ...(have > 0 && { range: `bytes=${have}-` }) };
  const response = await request(job.url, { ...job, headers });
  // Nothing lies beyond what we have. The checksum tells whether it is right.
  if (response.status === 416 && have > 0) return response.body?.cancel();
  if (!response.ok || !response.body) throw await refusal(response);

  let received = response.status === 206 ? have : 0;
  const length = Number(response.headers.get('content-length'));
  const total = length > 0 ? ` of ${formatBytes(received + length)}` : '';
  const file = createWriteStream(partial, { flags: received > 0 ? 'a' : 'w' });
  let broken: unknown;
  // A broken connection ends the stream in order, so that every byte which arrived reaches the file.
  async function* chunks(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of body) {
        received += chunk.length;
        job.note(`${formatBytes(received)}${total}`);
        yield chunk;
      }
    } catch (error) {
      broken = error;
    }
  }
  await pipeline(chunks(response.body), file);
  if (broken) throw new Unreachable(response.url, broken);
}

async function sizeOf(file: string): Promise<number> {
  return (await unlessMissing(stat(file)))?.size ?? 0;
}
