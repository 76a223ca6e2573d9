import { readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { RenderedFiles } from '../render/index.js';
import { badInput } from '../support/errors.js';
import { readJson, sha256, unlessMissing, writeJson, writeWhole } from '../support/files.js';
import { listOf } from '../support/text.js';

const RECORD = '.lab-render.json';
const recordSchema = z.object({ version: z.literal(1), files: z.record(z.string(), z.string()) });

/** Replaces and removes only what an earlier render wrote and nobody has edited since, unless forced. */
export async function writeRendered(files: RenderedFiles, folder: string, force: boolean): Promise<void> {
  if ((await unlessMissing(stat(folder)))?.isDirectory() === false)
    throw badInput(`${folder} is a file, not a folder.`);
  const earlier = recordSchema.safeParse(await readJson(path.join(folder, RECORD))).data?.files ?? {};
  const checksums = Object.fromEntries(Object.entries(files).map(([name, content]) => [name, sha256(content)]));
  const present = async (name: string): Promise<string | undefined> => {
    const content = await unlessMissing(readFile(path.join(folder, name)));
    return content && sha256(content);
  };

  const edited: string[] = [];
  for (const name of Object.keys(files)) {
    if (![undefined, earlier[name], checksums[name]].includes(await present(name))) edited.push(name);
  }
  if (edited.length > 0 && !force) {
    throw badInput(
      `Rendering would overwrite your own ${listOf(edited)} in ${folder}.`,
      'Pick another folder, or add --force.',
    );
  }

  for (const [name, checksum] of Object.entries(earlier)) {
    const isInside = !path.isAbsolute(name) && !name.split(/[\\/]/).includes('..');
    if (isInside && !(name in files) && (await present(name)) === checksum) await rm(path.join(folder, name));
  }
  for (const [name, content] of Object.entries(files)) await writeWhole(path.join(folder, name), content);
  await writeJson(path.join(folder, RECORD), { version: 1, files: checksums });
}
