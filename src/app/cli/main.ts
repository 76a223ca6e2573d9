import { createParser } from './parser.js';
import { emit, emitFailure } from './result.js';
import { withSeparator } from './separator.js';
import { surviveOutputErrors } from './streams.js';

export async function main(given: string[]): Promise<void> {
  surviveOutputErrors();
  const isCompleting = given[0] === '--get-yargs-completions';
  const names = isCompleting && (await (await import('./completion.js')).completeName(given.slice(2)));
  if (names) return emit({ text: names.join('\n') }, false);
  const words = isCompleting ? given : withSeparator(withBareDiagram(given));
  const own = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  const asJson = own.includes('--json');
  const command = own.find((word) => !word.startsWith('-'));
  const fail = (error: unknown): void => emitFailure(error, command, asJson);
  // A timer throws if a lock is lost. The command must stop then.
  process.on('uncaughtException', (error) => {
    fail(error);
    process.exit();
  });

  try {
    await createParser(words, (result) => emit(result, asJson)).parseAsync(words.length > 0 ? words : ['--help']);
  } catch (error) {
    fail(error);
  }
}

/** In `lab plan --diagram my-lab`, the word after the flag is the lab and not a file to draw into. */
function withBareDiagram(words: string[]): string[] {
  const isBare = (index: number): boolean => words[0] === 'plan' && !/\.svg$/i.test(words[index + 1] ?? '');
  return words.map((word, index) => (word === '--diagram' && isBare(index) ? '--diagram=' : word));
}
