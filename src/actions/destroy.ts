import { labDir, labId, readState } from '../lab/state.js';
import { PROVIDERS } from '../providers/index.js';
import type { Progress } from '../support/progress.js';
import { removeTree } from '../support/remove.js';

/** Without a readable state, every provider is asked to remove what it has of the lab. */
export async function destroyLab(name: string, progress: Progress): Promise<void> {
  const state = await readState(name).catch(() => undefined);
  const place = { id: state?.id ?? labId(name), dir: labDir(name) };
  for (const provider of PROVIDERS) {
    if (!state || state.provider === provider.name) await provider.destroy(place, progress);
  }
  await removeTree(place.dir);
}
