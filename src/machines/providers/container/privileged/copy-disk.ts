import { copyFile, mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { runProgram } from '../../../../util/programs.js';

// An overlay records deleted files and folders as devices and attributes, which --archive keeps.
const COPY = ['cp', '--archive'];
export const STORE = 'containerd';
// Images never change. A container's own files may, but after a boot no earlier container runs again.
const IMMUTABLE = ['blobs', 'snapshots'];

/** Copies the disk of a node that is halted or paused. */
export async function copyDisk(original: string, copy: string): Promise<void> {
  await mkdir(copy, { recursive: true });
  const others = (await readdir(original)).filter((name) => name !== STORE);
  await runProgram([...COPY, '--reflink=auto', `--target-directory=${copy}`, '--', ...others], { cwd: original });
  await copyStore(path.join(original, STORE), path.join(copy, STORE));
}

/** Copies the folder of a stopped or paused containerd. Where it can, the copy shares the images by hard links. */
export async function copyStore(original: string, copy: string): Promise<void> {
  const copyWith = (flag: string): Promise<string> => runProgram([...COPY, flag, '--', original, copy]);
  try {
    await copyWith('--link');
  } catch {
    await rm(copy, { recursive: true, force: true });
    await copyWith('--reflink=auto');
    return;
  }
  await unshareDatabases(original, copy);
}

async function unshareDatabases(original: string, copy: string): Promise<void> {
  for (const entry of await readdir(original, { withFileTypes: true })) {
    const [from, to] = [path.join(original, entry.name), path.join(copy, entry.name)];
    if (entry.isDirectory() && !IMMUTABLE.includes(entry.name)) await unshareDatabases(from, to);
    if (entry.isFile()) await rm(to).then(() => copyFile(from, to));
  }
}
