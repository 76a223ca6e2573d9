import { redact } from '../../util/redact.js';

/** Masks credentials in every string of the facts, so that a new field cannot be forgotten. */
export function redacted<T>(value: T): T {
  if (typeof value === 'string') return redact(value) as T;
  if (Array.isArray(value)) return value.map(redacted) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [redact(key), redacted(item)])) as T;
}
