import { cacheEntries, ROOTS_FOLDERS } from '../../../../artifacts/cache/inventory.js';
import { rename } from '../../../../util/files.js';
import { cacheDir } from '../../../../util/paths.js';
import { removeTree } from '../../../../util/remove.js';

/** Removes the systems and images that root has unpacked in the cache, except `kept`. Returns what it removed. */
export async function pruneCache({ cache, kept }: { cache: string; kept: string[] }): Promise<string[]> {
  // sudo has dropped the variable.
  process.env.LAB_CACHE = cache;
  const unused = (await cacheEntries(ROOTS_FOLDERS)).filter((one) => !kept.includes(one));
  for (const entry of unused) {
    // A system counts as complete if its folder exists, so it must not be left half removed under its name.
    const draft = cacheDir(`${entry.replace(/\.draft$/, '')}.draft`);
    if (draft !== cacheDir(entry)) await removeTree(draft).then(() => rename(cacheDir(entry), draft));
    await removeTree(draft);
  }
  return unused;
}
