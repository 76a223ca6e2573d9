import { readFile, realpath } from 'node:fs/promises';
import { hostLacks } from './errors.js';
import { remove, unlessMissing } from './files.js';

/** Removes a folder and its contents, unless it has a mount point. Mounted data does not belong to lab. */
export async function removeTree(folder: string): Promise<void> {
  const real = await unlessMissing(realpath(folder));
  if (!real) return;
  const mounted = (await mountPoints()).find((point) => `${point}/`.startsWith(`${real}/`));
  if (mounted)
    throw hostLacks(`Cannot remove ${folder}: a file system is mounted at ${mounted}.`, 'Unmount it and try again.');
  await remove(folder);
}

async function mountPoints(): Promise<string[]> {
  const table = (await unlessMissing(readFile('/proc/self/mountinfo', 'utf8'))) ?? '';
  const unescaped = (text: string): string =>
    text.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)));
  return table.split('\n').map((line) => unescaped(line.split(' ')[4] ?? ''));
}
