import { existsSync } from 'node:fs';
import { readKit } from '../../artifacts/kit/manifest.js';
import { SOURCE_NAMES, type SourceName } from '../../config/plan/plan.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';

/** The source that a kit was made from. A command that boots nodes also takes into the cache what that lacks. */
export async function sourceOfKit(given: string, label: string, isImported: boolean): Promise<SourceName> {
  if (!existsSync(given)) {
    throw badInput(`${label} is "${given}".`, `It must be ${listOf([...SOURCE_NAMES, "a kit's folder"], 'or')}.`);
  }
  const kit = await readKit(given);
  if (isImported) {
    const [{ importKit }, { Reporter }] = await Promise.all([
      import('../../artifacts/kit/import.js'),
      import('./reporter.js'),
    ]);
    await importKit(kit, new Reporter());
  }
  return kit.source;
}
