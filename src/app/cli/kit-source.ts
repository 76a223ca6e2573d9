import { existsSync } from 'node:fs';
import { readKit } from '../../artifacts/kit/manifest.js';
import { SOURCE_NAMES, type SourceName } from '../../config/plan/plan.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import { contextFrom } from './context.js';

/** The source that a kit was made from. A command that boots nodes also copies missing files into the cache. */
export async function sourceOfKit(given: string, label: string, isImported: boolean): Promise<SourceName> {
  if (!existsSync(given)) {
    throw badInput(`${label} is "${given}".`, `It must be ${listOf([...SOURCE_NAMES, "a kit's folder"], 'or')}.`);
  }
  if (!isImported) return (await readKit(given)).source;
  const [kit, { importKit }] = await Promise.all([readKit(given), import('../../artifacts/kit/import.js')]);
  await importKit(kit, contextFrom().progress);
  return kit.source;
}
