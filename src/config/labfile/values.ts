import * as z from 'zod';
import { listOf } from '../../util/text.js';

// Each value's error text completes the sentence "it must be ...".

function fromText(convert: (text: string) => unknown): (value: unknown) => unknown {
  return (value) => (typeof value === 'string' ? convert(value.trim()) : value);
}

export function text(expected: string, form = /^[^\p{Cc}]+$/u): z.ZodType<string> {
  return z.string(expected).trim().regex(form, expected);
}

export const prose: z.ZodType<string> = z.string('text').trim().min(1, 'text');

function compiles(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

/** Keeps its spaces: " Ready" must not match "NotReady". */
export const pattern: z.ZodType<string> = z
  .string('a regular expression')
  .overwrite((source) => source.replace(/^\p{Cc}+|\p{Cc}+$/gu, ''))
  .refine((source) => /\S/.test(source) && !/\p{Cc}/u.test(source) && compiles(source), 'a regular expression');

export function formatVersion(): z.ZodType<string> {
  return z.coerce.string().regex(/^1$/, '1, the only format version that this release of lab supports').default('1');
}

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  const expected = `a whole number from ${min} to ${max}`;
  const convert = fromText((written) => (/^\+?\d+(\.0+)?$/.test(written) ? Number(written) : written));
  return z.preprocess(convert, z.int(expected).min(min, expected).max(max, expected));
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice> {
  return z.preprocess(
    fromText((written) => written.toLowerCase()),
    z.enum(choices, listOf(choices, 'or')),
  );
}

export function yesOrNo(): z.ZodType<boolean> {
  const convert = (written: string): unknown => z.stringbool().safeParse(written).data ?? written;
  return z.preprocess(fromText(convert), z.boolean('true or false'));
}

const MAX_MEMORY_MIB = 2 ** 20;

/** MiB. People who write "2 GB" for a VM mean 2048, so decimal and binary units are alike. */
export function memorySize(): z.ZodType<number> {
  const expected = 'a size such as 2048 (MiB) or 2GiB';
  const convert = (written: string): unknown => {
    const match = /^(\d+(?:\.\d+)?) ?(?:([mg])i?b?)?$/i.exec(written);
    return match ? Math.round(Number(match[1]) * (match[2]?.toLowerCase() === 'g' ? 1024 : 1)) : written;
  };
  // The JSON Schema would otherwise know only the number that it becomes.
  return z.preprocess(
    fromText(convert),
    z
      .int(expected)
      // Not `max`, because its limit would be suggested. "2048GB" is a wrong unit, not a request for a terabyte.
      .refine((size) => size <= MAX_MEMORY_MIB, `${expected}, and at most 1024GiB`)
      .meta({ type: ['integer', 'string'], maximum: MAX_MEMORY_MIB }),
  );
}

/** A block of keys. A known key with no value is treated as missing. */
export function block<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const known = Object.keys(shape);
  const dropEmpty = (value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).filter(([key, item]) => item !== null || !known.includes(key)))
      : value;
  // The issue for an unknown key lists the known keys, so that the closest one can be suggested.
  const error = (issue: { code?: string }): string =>
    issue.code === 'unrecognized_keys' ? known.join(' ') : `a block of keys (${known.join(', ')})`;
  return z.preprocess(dropEmpty, z.strictObject(shape, { error }));
}
