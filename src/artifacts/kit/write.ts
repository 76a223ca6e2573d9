import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { codeOf, hostLacks, messageOf } from '../../util/errors.js';
import { freeBytes, namesIn, remove, rename, unlessMissing } from '../../util/files.js';
import type { Note, Progress } from '../../util/progress.js';
import { formatBytes } from '../../util/text.js';
import { examineFolder, INSTALLERS, PAGE, replacedNames, setAside, treeChecksum } from './folder.js';
import { type Kit, type KitFile, MANIFEST } from './manifest.js';
import { DATA, hasValidCopy, isPiece, storeInKit } from './pieces.js';
import { copyProgram, PROGRAM } from './program.js';

const DRAFT = '.lab-kit-draft';

/** A file of the kit, and where the cache has it. */
export interface CachedKitFile {
  file: KitFile;
  from: string;
}

/**
 * What is new goes into a draft beside the old kit, which stays complete until a few renames replace it. Files that both
 * kits have are not written again.
 */
export async function writeKit(kit: Kit, originals: CachedKitFile[], page: string, progress: Progress): Promise<void> {
  const draft = path.join(kit.dir, DRAFT);
  try {
    await remove(draft);
    await progress.step(`Write the kit to ${kit.dir}`, (note) => writeDraft(kit, draft, originals, page, note));
    await replaceWith(draft, kit.dir, progress);
    const wanted = new Set(originals.map(({ file }) => file.sha256));
    for (const name of (await namesIn(path.join(kit.dir, DATA))).filter(isPiece)) {
      if (!wanted.has(path.parse(name).name)) await remove(path.join(kit.dir, DATA, name));
    }
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw hostLacks(
      `Cannot write the kit to ${kit.dir}: ${messageOf(error)}.`,
      'Fix that error, or choose another --out.',
    );
  } finally {
    // The next run removes it too.
    await remove(draft).catch(() => {});
  }
}

async function writeDraft(
  kit: Kit,
  draft: string,
  originals: CachedKitFile[],
  page: string,
  note: Note,
): Promise<void> {
  const missing: CachedKitFile[] = [];
  for (const original of new Map(originals.map((one) => [one.file.sha256, one])).values()) {
    note(`checking ${original.file.path}`);
    if (!(await hasValidCopy(kit, original.file))) missing.push(original);
  }
  await requireSpace(kit.dir, missing);
  await mkdir(draft, { recursive: true });
  for (const { file, from } of missing) {
    note(file.path);
    await storeInKit({ ...kit, dir: draft }, file, from);
  }
  await writeFile(path.join(draft, PAGE), page, { flush: true });
  if (replacedNames(kit.dir).includes(PROGRAM)) await copyProgram(draft);

  const { dir, ...manifest } = kit;
  const written = { ...manifest.written };
  for (const name of replacedNames(dir)) written[name] = await treeChecksum(path.join(draft, name));
  await writeFile(path.join(draft, MANIFEST), JSON.stringify({ ...manifest, written }, undefined, 2), { flush: true });
}

async function requireSpace(dir: string, missing: CachedKitFile[]): Promise<void> {
  const [needed, free] = [missing.reduce((sum, { file }) => sum + file.size, 0), await freeBytes(dir)];
  if (needed <= free) return;
  const hasOldKit = (await namesIn(dir)).includes(DATA);
  throw hostLacks(
    `The kit needs ${formatBytes(needed)} more, and ${dir} has ${formatBytes(free)} free.`,
    'Use a larger USB stick, or fewer labs, providers or architectures. What was downloaded stays in the cache.',
    ...(hasOldKit ? [`The old kit is unchanged. To use its space, delete ${path.join(dir, DATA)} first.`] : []),
  );
}

/** The manifest is replaced last, so that a partial kit never looks complete. */
async function replaceWith(draft: string, dir: string, progress: Progress): Promise<void> {
  const { edited, unrecorded } = await examineFolder(dir);
  for (const folder of [DATA, INSTALLERS]) await mkdir(path.join(dir, folder), { recursive: true });
  for (const name of await namesIn(path.join(draft, DATA))) {
    // macOS moves a file's `._` companion file together with it.
    if (isPiece(name)) await rename(path.join(draft, DATA, name), path.join(dir, DATA, name));
  }
  for (const name of [...edited, ...unrecorded]) {
    progress.say(`The old ${name} is kept as ${await setAside(path.join(dir, name))}.`);
  }
  for (const name of replacedNames(dir)) {
    await unlessMissing(rename(path.join(dir, name), path.join(draft, `${name}.old`)));
    await rename(path.join(draft, name), path.join(dir, name));
  }
  await rename(path.join(draft, MANIFEST), path.join(dir, MANIFEST));
}
