import { existsSync } from 'node:fs';
import type * as z from 'zod';
import { hostLacks } from '../support/errors.js';
import { readJson } from '../support/files.js';

const VERSION = 1;

/** A file of lab's own about a class. Undefined if it is missing; `ifDamaged` is the advice if it cannot be read. */
export async function readStored<T>(file: string, schema: z.ZodType<T>, ifDamaged: string): Promise<T | undefined> {
  if (!existsSync(file)) return undefined;
  const stored = (await readJson(file)) as { version?: unknown; result?: { version?: unknown } } | undefined;
  const { data } = schema.safeParse(stored);
  if (data) return data;
  if ([stored?.version, stored?.result?.version].some((version) => Number(version) > VERSION)) {
    throw hostLacks(`${file} was written by a newer release of lab.`, 'Update lab to use it.');
  }
  throw hostLacks(`${file} is damaged.`, ifDamaged);
}
