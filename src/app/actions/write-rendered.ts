import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { RenderedFiles } from '../../config/render/index.js';
import { badInput } from '../../util/errors.js';
import { remove, sha256, unlessMissing, writeAtomic, writeJson } from '../../util/files.js';
import { readDisposable } from '../../util/stored.js';

const RECORD = '.lab-render.json';
const checksumsSchema = z.record(z.string(), z.string());
const recordSchema = z.object({
  version: z.literal(1),
  files: checksumsSchema,
  /** Only in the record of a render that did not finish: the files that it was replacing. */
  replacing: checksumsSchema.default({}),
});

/**
 * Replaces and removes the files that an earlier render wrote and nobody has edited. Other files that would be
 * replaced are passed to `beforeReplacing`, which throws to keep them.
 */
export async function writeRendered(
  files: RenderedFiles,
  folder: string,
  beforeReplacing: (usersFiles: string[]) => Promise<void>,
): Promise<void> {
  if ((await unlessMissing(stat(folder)))?.isDirectory() === false)
    throw badInput(`${folder} is a file, not a folder.`);
  const inFolder = (name: string): string => path.join(folder, name);
  const checksums = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, sha256(content)]));
  const replacing = await uneditedFiles(folder);

  const usersFiles: string[] = [];
  for (const name of Object.keys(files)) {
    const present = await checksumOf(inFolder(name));
    if (![undefined, replacing[name], checksums[name]].includes(present)) usersFiles.push(inFolder(name));
  }
  await beforeReplacing(usersFiles);

  // The record comes first, so that after a full disk or Ctrl-C the next render knows both the old and the new files.
  await writeJson(inFolder(RECORD), { version: 1, files: checksums, replacing });
  for (const name of Object.keys(replacing)) if (!(name in files)) await remove(inFolder(name));
  for (const [name, content] of Object.entries(files)) await writeAtomic(inFolder(name), content);
  await writeJson(inFolder(RECORD), { version: 1, files: checksums });
}

/** The checksums, by name, of the files that are still as a render wrote them. */
async function uneditedFiles(folder: string): Promise<Record<string, string>> {
  const record = await readDisposable(path.join(folder, RECORD), recordSchema);
  const unedited: Record<string, string> = {};
  for (const [name, checksum] of record ? [record.files, record.replacing].flatMap(Object.entries<string>) : []) {
    const isInside = !path.isAbsolute(name) && !name.split(/[\\/]/).includes('..');
    if (isInside && (await checksumOf(path.join(folder, name))) === checksum) unedited[name] = checksum;
  }
  return unedited;
}

async function checksumOf(file: string): Promise<string | undefined> {
  const found = await unlessMissing(stat(file));
  if (found && !found.isFile()) throw badInput(`Cannot write ${file}: it is a folder or a device.`, 'Move it away.');
  return found && sha256(await readFile(file));
}
