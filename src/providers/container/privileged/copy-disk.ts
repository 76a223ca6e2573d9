import { copyFile, mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { runProgram } from '../../../support/programs.js';

// An overlay records deleted files and folders as devices and attributes, which --archive keeps.
const COPY = ['cp', '--archive'];
const STORE = 'containerd';
// Images never change, and a container that has ended never runs again.
const SETTLED = ['blobs', 'snapshots'];

/** Copies a halted node's disk. Most of it is containerd's images, which the copy shares by hard links. */
export async function copyDisk(original: string, copy: string): Promise<void> {
  await mkdir(copy, { recursive: true });
  const others = (await readdir(original)).filter((name) => name !== STORE);
  await runProgram([...COPY, '--reflink=auto', `--target-directory=${copy}`, '--', ...others], { cwd: original });
  const canLink = (await stat(original)).dev === (await stat(copy)).dev;
  await runProgram([...COPY, ...(canLink ? ['--link'] : []), '--', STORE, path.join(copy, STORE)], { cwd: original });
  if (canLink) await unshareDatabases(path.join(original, STORE), path.join(copy, STORE));
}

async function unshareDatabases(original: string, copy: string): Promise<void> {
  for (const entry of await readdir(original, { withFileTypes: true })) {
    const [from, to] = [path.join(original, entry.name), path.join(copy, entry.name)];
    if (entry.isDirectory() && !SETTLED.includes(entry.name)) await unshareDatabases(from, to);
    if (entry.isFile()) await rm(to).then(() => copyFile(from, to));
  }
}
