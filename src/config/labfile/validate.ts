import type * as z from 'zod';
import { count, listOf, nearest } from '../../util/text.js';
import type { KeyPath, Problem } from './problem.js';
import { type LabSpec, labSchema } from './schema.js';

/** How errors describe this kind of file. */
export interface Format {
  kind: string;
  advice: string;
  defaults: object;
}

type Tree = Record<PropertyKey, unknown>;

/** Invalid keys get their defaults, so that the rest of the file is validated in the same run. */
export function validateSpec(value: unknown): { spec: LabSpec; problems: Problem[] } {
  const first = labSchema.safeParse(value);
  if (first.success) return { spec: first.data, problems: [] };

  const format = {
    kind: 'a lab file',
    advice: '`lab init` writes an example of every key',
    defaults: labSchema.parse({}),
  };
  const problems = shapeProblems(first.error, value, format);
  const rest = structuredClone(value);
  for (const { path } of problems) remove(rest, path);
  return { spec: labSchema.safeParse(rest).data ?? labSchema.parse({}), problems };
}

export function shapeProblems({ issues }: z.ZodError, value: unknown, format: Format): Problem[] {
  return issues.flatMap((issue) => problemsOf(issue, value, format));
}

function problemsOf(issue: z.core.$ZodIssue, root: unknown, format: Format): Problem[] {
  const path = issue.path as KeyPath;
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => unknownKey([...path, key], issue.message.split(' '), format));
  }
  const written = valueAt(root, path);
  const subject = path.length > 0 ? `\`${path.join('.')}\`` : 'the file';
  const choices = issue.code === 'invalid_value' ? issue.values.map(String) : [];
  const suggestion = nearest(String(written), choices) ?? limitIn(issue) ?? defaultAt(path, format);
  const action = issue.code === 'too_small' && issue.origin === 'array' ? 'Add an item' : 'Fix the value';
  return [
    {
      id: 'invalid-value',
      path,
      message: `${subject} is ${describeValue(written)}.`,
      why: `It must be ${issue.message}.`,
      fix: suggestion === undefined ? `${action}. ${format.advice}.` : `Use ${suggestion}.`,
      suggestion,
    },
  ];
}

function unknownKey(path: KeyPath, known: string[], { kind, defaults }: Format): Problem {
  const key = String(path.at(-1));
  const meant = nearest(key, known);
  const [parentKey] = Object.entries(defaults).find(([, keys]) => Object.hasOwn(Object(keys), key)) ?? [];
  const elsewhere = parentKey ? `Indent it under \`${parentKey}:\`.` : `The valid keys here are ${listOf(known)}.`;
  return {
    id: 'unknown-key',
    path,
    message: `\`${path.join('.').slice(0, 80)}\` is not a key of ${kind}.`,
    why: 'Its value would have no effect.',
    fix: meant && !parentKey ? `Did you mean \`${meant}\`?` : elsewhere,
  };
}

function describeValue(written: unknown): string {
  if (written === undefined || written === null) return 'missing';
  if (Array.isArray(written)) return written.length === 0 ? 'empty' : `a list of ${count(written.length, 'item')}`;
  if (typeof written === 'object') return 'a block of keys';
  const text = String(written);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}...` : text);
}

function limitIn(issue: z.core.$ZodIssue): number | undefined {
  return issue.code === 'too_big' && issue.origin !== 'array' && issue.maximum < Number.MAX_SAFE_INTEGER
    ? Number(issue.maximum)
    : undefined;
}

function defaultAt(path: KeyPath, { defaults }: Format): string | number | undefined {
  const value = valueAt(defaults, path);
  return typeof value === 'object' || value === '' ? undefined : (value as string | number | undefined);
}

function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (value as Tree | undefined)?.[key], root);
}

/** Removes a complete list, because a missing item would cause another problem. */
function remove(root: unknown, path: KeyPath): void {
  const listAt = path.findIndex((key) => typeof key === 'number');
  const keys = listAt < 0 ? path : path.slice(0, listAt);
  const parent = valueAt(root, keys.slice(0, -1));
  if (parent && typeof parent === 'object') delete (parent as Tree)[keys.at(-1) ?? ''];
}
