// Every JSON file that lab stores has a `version`, and is read here.
import { readFile } from 'node:fs/promises';
import type * as z from 'zod';
import { hostLacks } from './errors.js';
import { unlessMissing } from './files.js';
import { parseJson } from './json.js';

export interface StoredFormat<T> {
  /** The version that this release writes. */
  version: number;
  schema: z.ZodType<T>;
  /** Converts a file of an older version. It returns undefined if it cannot. */
  migrate?(stored: unknown): T | undefined;
}

export type Stored<T> =
  | { status: 'ok'; value: T }
  | { status: 'newer'; value?: undefined }
  /** `key` is the first key that is missing or wrong. It is empty if the text is not a JSON object. */
  | { status: 'damaged'; value?: undefined; key: string };

export function parseStored<T>(text: string, { version, schema, migrate }: StoredFormat<T>): Stored<T> {
  const stored = parseJson(text);
  const { data, error } = schema.safeParse(stored);
  const value = data ?? migrate?.(stored);
  if (value !== undefined) return { status: 'ok', value };
  if (Number(Object(stored).version) > version) return { status: 'newer' };
  return { status: 'damaged', key: error?.issues[0]?.path.join('.') ?? '' };
}

/** Undefined if the file is missing. */
export async function inspectStored<T>(file: string, format: StoredFormat<T>): Promise<Stored<T> | undefined> {
  const text = await unlessMissing(readFile(file, 'utf8'));
  return text === undefined ? undefined : parseStored(text, format);
}

/** For a file that holds the user's work. Undefined if it is missing; any other problem is an error. */
export async function readStored<T>(file: string, format: StoredFormat<T>, ifDamaged: string): Promise<T | undefined> {
  const stored = await inspectStored(file, format);
  if (stored?.status === 'newer') {
    throw hostLacks(`${file} was written by a newer release of lab.`, 'Update lab to use it.');
  }
  if (stored?.status === 'damaged') throw hostLacks(`${file} is damaged.`, ifDamaged);
  return stored?.value;
}

/** For a file that lab can write again, such as a cache's index. One that cannot be used counts as missing. */
export async function readDisposable<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  return (await inspectStored(file, { version: 1, schema }))?.value;
}
