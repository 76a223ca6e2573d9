import { mkdir, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { hashFile, remove, rename, unlessMissing, writeJson } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import { cacheDir } from '../../util/paths.js';
import type { Progress } from '../../util/progress.js';
import { readDisposable } from '../../util/stored.js';
import { releaseDownloads } from './download.js';
import type { DownloadNote } from './retry.js';

/** A few files that are downloaded or built once per host. */
export interface CachePart {
  /** Names its folder in the cache. Other content needs another key. */
  key: string;
  /** What filling it does, such as "Download kubelet". */
  title: string;
  fill(folder: string, note: DownloadNote): Promise<void>;
}

const recordSchema = z.object({
  version: z.literal(1),
  files: z.array(z.object({ path: z.string(), size: z.number(), sha256: z.string(), modified: z.number() })),
});

export interface FilledPart {
  folder: string;
  /** Paths have forward slashes. */
  files: z.infer<typeof recordSchema>['files'];
}

export const RECORD = 'part.json';

/** The part's files, from the cache if they are valid. A part appears complete or not at all. */
export async function ensurePart(part: CachePart, progress: Progress): Promise<FilledPart> {
  return (
    (await cachedPart(part.key)) ??
    progress.step(part.title, (status) => {
      const note = keepingRetries(part, status, progress);
      const onWait = (holder: string): void => note(`waiting for ${holder}`);
      return withLock(folderOf(part.key), onWait, async () => (await cachedPart(part.key)) ?? fill(part, note));
    })
  );
}

export async function cachedPart(key: string): Promise<FilledPart | undefined> {
  const folder = folderOf(key);
  const record = await readDisposable(path.join(folder, RECORD), recordSchema);
  if (!record) return undefined;
  const files: FilledPart['files'] = [];
  for (const file of record.files) {
    const found = await unlessMissing(stat(path.join(folder, file.path)));
    if (found?.size !== file.size) return undefined;
    // Only a file that was touched is read again.
    if (found.mtimeMs !== file.modified && (await hashFile(path.join(folder, file.path))) !== file.sha256) {
      return undefined;
    }
    files.push({ ...file, modified: found.mtimeMs });
  }
  // A cache that was copied has new times on every file. If it is read-only too, it is only slower.
  if (!isDeepStrictEqual(files, record.files)) {
    await writeJson(path.join(folder, RECORD), { ...record, files }).catch(() => {});
  }
  return { folder, files };
}

/** A status is soon replaced. So a part's first retry stays on the screen, and the others go to the log. */
function keepingRetries({ title }: CachePart, note: DownloadNote, progress: Progress): DownloadNote {
  let retries = 0;
  return (status, isRetry) => {
    note(status);
    if (isRetry) progress[retries++ === 0 ? 'say' : 'log'](`${title}: ${status}`);
  };
}

async function fill(part: CachePart, note: DownloadNote): Promise<FilledPart> {
  const folder = folderOf(part.key);
  const draft = `${folder}.draft`;
  await remove(draft);
  await mkdir(draft, { recursive: true });
  try {
    await part.fill(draft, note);
    const files = await describeFiles(draft);
    await writeJson(path.join(draft, RECORD), { version: 1, files });
    await remove(folder);
    await rename(draft, folder);
    await releaseDownloads(draft);
    return { folder, files };
  } finally {
    await remove(draft);
  }
}

async function describeFiles(folder: string): Promise<FilledPart['files']> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  return Promise.all(
    files.sort().map(async (file) => {
      const { size, mtimeMs } = await stat(file);
      const relative = path.relative(folder, file).split(path.sep).join('/');
      return { path: relative, size, sha256: await hashFile(file), modified: mtimeMs };
    }),
  );
}

/** A key as a folder name. The result is also a valid key for the same part. */
export function plainKey(key: string): string {
  return key.replace(/[^\w.-]+/g, '_');
}

function folderOf(key: string): string {
  return cacheDir('parts', plainKey(key));
}
