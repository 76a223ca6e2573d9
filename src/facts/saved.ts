import { readText } from '../labfile/decode.js';
import { badInput } from '../support/errors.js';
import { parseJson } from '../support/files.js';
import { FACTS_VERSION, type Facts, factsSchema } from './facts.js';
import { redacted } from './redacted.js';

const MOST_BYTES = 64 * 2 ** 20;

export async function readSavedFacts(file: string): Promise<Facts> {
  const stored = parseJson(await readText(file, 'a file of facts', MOST_BYTES));
  const { data, error } = factsSchema.safeParse(stored);
  if (data) return redacted(data);
  if (Number((stored as { version?: unknown } | undefined)?.version) > FACTS_VERSION) {
    throw badInput(`${file} was saved by a newer release of lab.`, 'Update lab to read it.');
  }
  const place = error.issues[0]?.path.join('.');
  throw badInput(
    `${file} holds no facts: ${place ? `\`${place}\` is missing or wrong` : 'it is not a whole JSON object'}.`,
    '`lab diagnose --save FILE` writes such a file. For pasted text, use `lab explain`.',
  );
}
