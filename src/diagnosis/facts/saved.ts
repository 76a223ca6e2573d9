import { badInput } from '../../util/errors.js';
import { parseStored } from '../../util/stored.js';
import { readText } from '../../util/text-files.js';
import { FACTS_VERSION, type Facts, factsSchema } from './facts.js';
import { redacted } from './redacted.js';

const MAX_BYTES = 64 * 2 ** 20;

export async function readSavedFacts(file: string): Promise<Facts> {
  const text = await readText(file, 'a facts file', MAX_BYTES);
  const stored = parseStored(text, { version: FACTS_VERSION, schema: factsSchema });
  if (stored.status === 'ok') return redacted(stored.value);
  if (stored.status === 'newer')
    throw badInput(`${file} was saved by a newer release of lab.`, 'Update lab to read it.');
  throw badInput(
    `${file} is not a facts file: ${stored.key ? `\`${stored.key}\` is missing or wrong` : 'it is not a complete JSON object'}.`,
    'To create a facts file, run `lab diagnose --save FILE`. For pasted text, use `lab explain`.',
  );
}
