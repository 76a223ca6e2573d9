import { readFileSync } from 'node:fs';
import yargs, { type Argv } from 'yargs';
import { badInput } from '../../util/errors.js';
import { packageFile } from '../../util/paths.js';
import type { Command } from './grammar/command.js';
import { COMMANDS } from './grammar/index.js';
import { emit, emitFailure } from './result.js';
import { withSeparator } from './separator.js';
import { surviveOutputErrors } from './streams.js';

const LISTS = ['_', '--', 'image', 'host', 'seat', 'labs', 'providers', 'arch'];

export async function main(given: string[]): Promise<void> {
  surviveOutputErrors();
  const isCompleting = given[0] === '--get-yargs-completions';
  if (isCompleting && (await (await import('./completion.js')).offerNames(given.slice(2)))) return;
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

  const parser = yargs(words)
    .scriptName('lab')
    .usage('$0 <command>\n\nA real multi-NIC Kubernetes cluster on one computer.')
    .parserConfiguration({ 'populate--': true, 'parse-positional-numbers': false, 'parse-numbers': false })
    .option('json', { type: 'boolean', describe: 'Print one JSON document on standard output' })
    .version(JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version)
    .alias('help', 'h')
    .locale('en')
    .wrap(Math.min(110, process.stdout.columns || 110))
    .completion('completion', 'Print a completion script for bash or zsh')
    .middleware(keepLastOfRepeated, true)
    .fail((message, error) => {
      throw message
        ? badInput(
            `${message.trim().replace(/[.?]?$/, (end) => end || '.')}`,
            'Add --help to see the commands and options.',
          )
        : error;
    });
  try {
    await register(parser, COMMANDS, asJson).parseAsync(words.length > 0 ? words : ['--help']);
  } catch (error) {
    fail(error);
  }
}

function register(parser: Argv, commands: Command[], asJson: boolean): Argv {
  for (const { usage, summary, example, options, load, subcommands } of commands) {
    const build = (inner: Argv): Argv => {
      inner.example(`$0 ${example[0]}`, example[1]);
      return subcommands ? register(inner, subcommands, asJson) : (options?.(inner) ?? inner);
    };
    parser.command(usage, summary, build, async (args) => {
      if (load) emit(await (await load())(args as never), asJson);
    });
  }
  return parser.demandCommand(1, 'Name a command').recommendCommands().strict();
}

/** In `lab plan --diagram my-lab`, the word after the flag is the lab and not a file to draw into. */
function withBareDiagram(words: string[]): string[] {
  const isBare = (index: number): boolean => words[0] === 'plan' && !/\.svg$/i.test(words[index + 1] ?? '');
  return words.map((word, index) => (word === '--diagram' && isBare(index) ? '--diagram=' : word));
}

/** yargs turns an option that is given twice into a list. */
function keepLastOfRepeated(args: Record<string, unknown>): void {
  for (const [key, value] of Object.entries(args)) {
    if (Array.isArray(value) && !LISTS.includes(key)) args[key] = value.at(-1);
  }
}
