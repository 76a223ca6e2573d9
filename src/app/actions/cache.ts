import { cacheEntries, ROOTS_FOLDERS, sizeOf } from '../../artifacts/cache/inventory.js';
import { withCacheAlone } from '../../artifacts/cache/users.js';
import { forgetKits } from '../../artifacts/kit/imported.js';
import { pruneAsRoot } from '../../machines/providers/container/cache.js';
import { hostLacks } from '../../util/errors.js';
import { cacheDir } from '../../util/paths.js';
import { removeTree } from '../../util/remove.js';
import { formatBytes } from '../../util/text.js';
import { cacheUsers } from './cache-needs.js';
import type { Context } from './context.js';

export interface CacheEntry {
  /** In the cache's folder. */
  path: string;
  /** Without the files that it shares with an entry above it. Absent if only root can read it. */
  bytes?: number;
  usedBy: string[];
}

export interface CacheReport {
  folder: string;
  /** Those that are in use come first. */
  entries: CacheEntry[];
  bytes: number;
  unusedBytes: number;
  /** Labs whose needs are not known. While there is one, nothing is pruned. */
  unreadable: { name: string; error: string }[];
}

export async function showCache(): Promise<CacheReport> {
  return (await survey(true)).report;
}

/** Removes what no lab, snapshot or imported kit needs. With `kits`, imported kits do not count. */
export async function pruneCache(
  { kits = false }: { kits?: boolean },
  context: Context,
): Promise<{ removed: string[]; bytes: number }> {
  const { progress, consent } = context;
  const { report: shown, unused: agreed } = await surveyToPrune(kits);
  if (agreed.length === 0) return { removed: [], bytes: 0 };
  const isAllRead = shown.entries.every(({ bytes }) => bytes !== undefined);
  await consent(
    `This removes ${formatBytes(shown.unusedBytes)}${isAllRead ? '' : ' or more'} from the cache. A new lab may have to download it again.`,
  );
  return withCacheAlone(progress, async () => {
    // A lab may have been created while the user read the question.
    const { report, unused, needed } = await surveyToPrune(kits);
    const wanted = unused.filter((entry) => agreed.includes(entry));
    const own = wanted.filter((entry) => !ROOTS_FOLDERS.some((folder) => entry.startsWith(folder)));
    await progress.step('Prune the cache', async () => {
      if (kits) await forgetKits();
      for (const entry of own) await removeTree(cacheDir(entry));
    });
    const removed = [...own, ...(own.length < wanted.length ? await pruneAsRoot(needed) : [])];
    return { removed, bytes: totalOf(report.entries.filter(({ path }) => removed.includes(path))) };
  });
}

async function surveyToPrune(kits: boolean): Promise<{ report: CacheReport; unused: string[]; needed: string[] }> {
  const { report, needed } = await survey(!kits);
  const [unreadable] = report.unreadable;
  if (unreadable) {
    throw hostLacks(
      `Nothing was pruned, because lab cannot tell what the lab ${unreadable.name} needs.`,
      unreadable.error,
      'Fix that, or destroy that lab.',
    );
  }
  // A folder that only root can list may also hold entries that are not in use.
  const unused = report.entries.filter(({ path, usedBy }) => usedBy.length === 0 || !path.includes('/'));
  return { report, needed, unused: unused.map(({ path }) => path) };
}

async function survey(withKits: boolean): Promise<{ report: CacheReport; needed: string[] }> {
  const users = await cacheUsers({ withKits });
  const listed = (await cacheEntries()).map((path) => ({
    path,
    usedBy: users
      .filter(({ entries }) => entries.some((one) => `${one}/`.startsWith(`${path}/`)))
      .map(({ name }) => name),
  }));
  listed.sort((a, b) => Number(a.usedBy.length === 0) - Number(b.usedBy.length === 0));
  const seen = new Set<bigint>();
  const entries: CacheEntry[] = [];
  for (const entry of listed) entries.push({ ...entry, bytes: await sizeOf(entry.path, seen) });
  const report = {
    folder: cacheDir(),
    entries,
    bytes: totalOf(entries),
    unusedBytes: totalOf(entries.filter(({ usedBy }) => usedBy.length === 0)),
    unreadable: users.flatMap(({ name, error }) => (error === undefined ? [] : { name, error })),
  };
  return { report, needed: users.flatMap((user) => user.entries) };
}

function totalOf(entries: CacheEntry[]): number {
  return entries.reduce((sum, { bytes = 0 }) => sum + bytes, 0);
}
