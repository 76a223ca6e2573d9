import { existsSync } from 'node:fs';
import { lstat, readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { badInput, LabError } from '../../util/errors.js';
import { hashFile, namesIn, rename, sha256, unlessMissing } from '../../util/files.js';
import { listOf } from '../../util/text.js';
import { type Kit, MANIFEST, readKit } from './manifest.js';
import { DATA, isPiece } from './pieces.js';
import { PROGRAM, runsFrom } from './program.js';

export const PAGE = 'START-HERE.html';
export const INSTALLERS = 'installers';

// File managers leave these in any folder that was opened.
const FILE_MANAGER_FILES = /^(\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

/** What is in the folder that a kit goes to. */
export interface KitFolder {
  old?: Kit;
  /** Changed since lab wrote them. */
  edited: string[];
  /** The old kit has no record of them, so they may have been changed. */
  unrecorded: string[];
}

/** Refuses a folder that is not a kit, and has something under one of a kit's names. */
export async function examineFolder(dir: string): Promise<KitFolder> {
  if ((await unlessMissing(stat(dir)))?.isDirectory() === false) {
    throw badInput(`${dir} is a file. A kit must be a folder.`);
  }
  const old = await readKit(dir).catch((error: unknown) =>
    error instanceof LabError ? undefined : Promise.reject(error),
  );
  const data = (await namesIn(path.join(dir, DATA))).filter((name) => !FILE_MANAGER_FILES.test(name));
  const isDamagedKit = data.length > 0 && data.every(isPiece);
  const ownNames = [DATA, PROGRAM, MANIFEST, PAGE].map((name) => name.toLowerCase());
  const conflicts = (await namesIn(dir)).filter((name) => ownNames.includes(name.toLowerCase()));
  if (!old && !isDamagedKit && conflicts.length > 0) {
    throw badInput(
      `${dir} has ${listOf(conflicts)}, which a kit would replace.`,
      'Choose a new or empty folder with --out.',
    );
  }

  const found: KitFolder = { old, edited: [], unrecorded: [] };
  for (const name of [...replacedNames(dir), ...(old ? [] : [MANIFEST])]) {
    if (!existsSync(path.join(dir, name))) continue;
    const recorded = old?.written?.[name];
    if (!recorded) found.unrecorded.push(name);
    else if (recorded !== (await treeChecksum(path.join(dir, name)))) found.edited.push(name);
  }
  return found;
}

/** What a new kit replaces completely. A copy of lab that runs from the kit stays. */
export function replacedNames(dir: string): string[] {
  return runsFrom(dir) ? [PAGE] : [PAGE, PROGRAM];
}

/** The checksum of a file, or of the names and contents in a folder. */
export async function treeChecksum(entry: string): Promise<string> {
  const stats = await lstat(entry);
  if (!stats.isDirectory()) return stats.isFile() ? hashFile(entry) : 'not a file';
  const lines: string[] = [];
  for (const name of (await readdir(entry)).sort()) {
    if (!FILE_MANAGER_FILES.test(name)) lines.push(`${await treeChecksum(path.join(entry, name))} ${name}`);
  }
  return sha256(lines.join('\n'));
}

/** Renames NAME.EXT to NAME.old.EXT, or NAME.old2.EXT and so on. */
export async function setAside(entry: string): Promise<string> {
  const { dir, name, ext } = path.parse(entry);
  for (let number = 1; ; number++) {
    const kept = path.join(dir, `${name}.old${number > 1 ? number : ''}${ext}`);
    if (!existsSync(kept)) return rename(entry, kept).then(() => kept);
  }
}
