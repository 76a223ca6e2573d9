import { nearest } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import type { Fields, FieldType, ScalarType } from './kubeadm-fields.js';

export type PatchProblem = Pick<Problem, 'message' | 'why' | 'fix'>;

const DURATION = /^(0|(\d+(\.\d+)?(ns|us|µs|ms|s|m|h))+)$/;

const SCALARS: Record<ScalarType, { name: string; example: string; accepts(value: unknown): boolean }> = {
  string: { name: 'text', example: 'one value, in quotes', accepts: (value) => typeof value === 'string' },
  integer: { name: 'a whole number', example: 'a number such as 50, without quotes', accepts: Number.isInteger },
  number: { name: 'a number', example: 'a number such as 0.5, without quotes', accepts: Number.isFinite },
  boolean: {
    name: 'true or false',
    example: 'true or false, without quotes',
    accepts: (value) => typeof value === 'boolean',
  },
  duration: {
    name: 'a duration',
    example: 'a number and a unit, such as 30s, 5m or 24h',
    accepts: (value) => typeof value === 'string' && DURATION.test(value),
  },
};

/** The unknown fields and wrong types in a part of a patch. */
export function typeProblems(value: unknown, type: FieldType, path: string[]): PatchProblem[] {
  // In a patch, null removes a key.
  if (type === 'any' || value === null) return [];
  const wrong = (expected: string, example: string): PatchProblem[] => [
    {
      message: `in this patch, \`${path.join('.')}\` is ${describe(value)}.`,
      why: `kubeadm needs ${expected} there.`,
      fix: `Write ${example}.`,
    },
  ];
  if (typeof type === 'string') {
    const { name, example, accepts } = SCALARS[type];
    const needsQuotes = type === 'string' && typeof value !== 'object';
    return accepts(value) ? [] : wrong(name, needsQuotes ? `"${value}", in quotes` : example);
  }
  if (Array.isArray(type)) {
    if (Array.isArray(value)) return value.flatMap((item, index) => typeProblems(item, type[0], [...path, `${index}`]));
    return wrong('a list', listExample(value, type[0]));
  }
  if (!isBlock(value)) return wrong('a block of keys', 'its keys below it, indented');
  return Object.entries(value).flatMap(([key, item]) => {
    const itemType = Object.hasOwn(type, key) ? type[key] : type['*'];
    return itemType ? typeProblems(item, itemType, [...path, key]) : [unknownField(path, key, type)];
  });
}

/** Older versions of kubeadm took flags as a block of keys, and many guides still show that. */
function listExample(value: unknown, itemType: FieldType): string {
  if (!isBlock(value) || !isBlock(itemType) || !('name' in itemType) || 'name' in value || !('value' in itemType)) {
    return 'each item after a `- `';
  }
  const items = Object.entries(value).map(([name, item]) => `{name: ${name}, value: ${JSON.stringify(String(item))}}`);
  return `[${items.join(', ')}]`;
}

function unknownField(path: string[], key: string, known: Fields): PatchProblem {
  const meant = nearest(key, Object.keys(known));
  return {
    message: `this patch sets \`${[...path, key].join('.')}\`, which is not a field of that \`kind\`.`,
    why: 'Its value would have no effect.',
    fix: meant ? `Did you mean \`${meant}\`?` : "Check its indentation and the patch's `kind`, or remove it.",
  };
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isBlock(value)) return 'a block of keys';
  return typeof value === 'string' ? `the text ${JSON.stringify(value)}` : `the ${typeof value} ${value}`;
}

function isBlock(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
