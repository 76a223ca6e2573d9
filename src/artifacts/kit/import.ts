import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { hostLacks } from '../../util/errors.js';
import { remove, rename } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import { cacheDir } from '../../util/paths.js';
import { thisComputer } from '../../util/platform.js';
import { type Note, type Progress, silentProgress } from '../../util/progress.js';
import { formatBytes, listOf } from '../../util/text.js';
import { cachedPart, ensurePart } from '../cache/part.js';
import { rememberKit } from './imported.js';
import { computerKind, type Kit, type KitFile, type KitPart } from './manifest.js';
import { readFromKit, requirePieces } from './pieces.js';

export function partsForThisComputer({ dir, parts }: Kit): KitPart[] {
  const kind = computerKind(thisComputer());
  const own = parts.filter(({ neededBy }) => neededBy.includes(kind));
  if (own.length > 0) return own;
  throw hostLacks(
    `The kit ${dir} has nothing for this computer, which is ${kind}.`,
    `It is for ${listOf([...new Set(parts.flatMap(({ neededBy }) => neededBy))])}. To add an architecture, use \`lab bundle create --arch\`.`,
  );
}

export async function uncachedAmong(parts: KitPart[]): Promise<KitPart[]> {
  const cached = await Promise.all(parts.map(({ key }) => cachedPart(key)));
  return parts.filter((_, index) => !cached[index]);
}

/** The size of the parts in a kit, which stores each file once. */
export function bytesOf(parts: KitPart[]): number {
  const sizes = new Map(parts.flatMap(({ files }) => files.map(({ sha256, size }) => [sha256, size])));
  return [...sizes.values()].reduce((sum, size) => sum + size, 0);
}

export async function verifyKit(kit: Kit, parts: KitPart[], progress: Progress): Promise<void> {
  if (parts.length === 0) return;
  const nowhere = async (): Promise<Writable> => new Writable({ write: (_chunk, _encoding, done) => done() });
  await progress.step('Verify the kit', (note) => readAll(kit, parts, note, nowhere));
}

/** No part reaches the cache until all have been read and verified. A part that the cache has is never replaced. */
export async function importKit(kit: Kit, progress: Progress): Promise<void> {
  const wanted = partsForThisComputer(kit);
  const inbox = cacheDir('incoming');
  const onWait = (holder: string): void => progress.say(`Waiting for ${holder}, which is importing a kit.`);
  await withLock(inbox, onWait, async () => {
    const parts = await uncachedAmong(wanted);
    await remove(inbox);
    try {
      if (parts.length > 0) await progress.step('Import the kit', (note) => importParts(kit, parts, inbox, note));
    } finally {
      await remove(inbox);
    }
    await rememberKit(kit);
  });
}

async function importParts(kit: Kit, parts: KitPart[], inbox: string, note: Note): Promise<void> {
  const folderOf = (part: KitPart): string => path.join(inbox, String(parts.indexOf(part)));
  await readAll(kit, parts, note, async (part, file) => {
    const copy = path.join(folderOf(part), file.path);
    await mkdir(path.dirname(copy), { recursive: true });
    return createWriteStream(copy, { mode: file.isProgram ? 0o755 : 0o644 });
  });
  for (const part of parts) {
    const fill = async (draft: string): Promise<void> => {
      await rm(draft, { recursive: true });
      await rename(folderOf(part), draft);
    };
    await ensurePart({ key: part.key, title: '', fill }, silentProgress);
  }
}

async function readAll(
  kit: Kit,
  parts: KitPart[],
  note: Note,
  sinkFor: (part: KitPart, file: KitFile) => Promise<Writable>,
): Promise<void> {
  const files = parts.flatMap((part) => part.files.map((file) => ({ part, file })));
  for (const { file } of files) await requirePieces(kit, file);
  const total = formatBytes(files.reduce((sum, { file }) => sum + file.size, 0));
  let done = 0;
  for (const { part, file } of files) {
    note(`${formatBytes(done)} of ${total}`);
    await pipeline(readFromKit(kit, file), await sinkFor(part, file));
    done += file.size;
  }
}
