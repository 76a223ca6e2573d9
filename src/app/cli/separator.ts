/** For each command that runs another program: how many of its own words come first, its name included. */
const OWN_WORDS = new Map([
  ['ssh', 2],
  ['kubectl', 1],
]);
const OWN_FLAGS = ['--json', '--help', '-h'];

/**
 * Puts the `--` into `lab ssh w1 ip -brief address` and `lab kubectl get pods -A`. People forget it, and PowerShell
 * can drop it. From the program's first word on, every flag is the program's, except `--lab`.
 */
export function withSeparator(words: string[]): string[] {
  const own: string[] = [];
  const passed: string[] = [];
  const positionals: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') return passed.length === 0 ? words : [...own, '--', ...passed, '--', ...rest];
    const isProgramNext = positionals.length === OWN_WORDS.get(positionals[0] ?? '');
    // kubectl's arguments may start with a flag. A command on a node cannot, so yargs reports that as a mistake.
    const isOwnFlag = positionals[0] === 'kubectl' ? OWN_FLAGS.includes(word) : word.startsWith('-');
    if (word === '--lab') own.push(word, ...rest.splice(0, 1));
    else if (word.startsWith('--lab=')) own.push(word);
    else if (passed.length > 0 || (isProgramNext && !isOwnFlag)) passed.push(word);
    else {
      own.push(word);
      if (!word.startsWith('-')) positionals.push(word);
    }
  }
  return passed.length === 0 ? words : [...own, '--', ...passed];
}
