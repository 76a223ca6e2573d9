import type { ArgumentsCamelCase, Argv } from 'yargs';
import { SOURCE_NAMES, type SourceName } from '../../../config/plan/plan.js';
import { PROVIDER_NAMES } from '../../../config/providers.js';
import type { Result } from '../result.js';

export interface Command<Options = unknown, Args = never> {
  usage: string;
  summary: string;
  example: [command: string, effect: string];
  options?(yargs: Argv): Argv<Options>;
  /** Loaded on demand, so that `--help` and `plan` do not load the SSH and HTTP libraries. */
  load?(): Promise<(args: Args) => Promise<Result>>;
  subcommands?: Command[];
}

/** What yargs passes to a handler. It has no index signature, so a misspelled name is an error. */
type Parsed<Options> = {
  [Key in keyof ArgumentsCamelCase<Options> as string extends Key ? never : Key]: ArgumentsCamelCase<Options>[Key];
} & { '--'?: string[] };

/** The names of the arguments that a handler takes, and that the options lack or give another type. */
type Undeclared<Given, Args> = {
  [Key in keyof Args]-?: Key extends keyof Given ? (Given[Key] extends Args[Key] ? never : Key) : Key;
}[keyof Args];

/**
 * Makes the compiler check that the options provide every argument of the handler. If they do not, the result is not
 * a Command, and the error names the argument.
 */
export function command<Options, Args>(definition: Command<Options, Args>) {
  type Names = Undeclared<Parsed<Options>, Args>;
  return definition as [Names] extends [never] ? Command : { undeclared: Names };
}

export const required = (describe?: string) => ({ type: 'string', demandOption: true, describe }) as const;
export const text = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
export const list = (describe: string) => ({ ...text(describe), array: true, nargs: 1 }) as const;
export const flag = (describe: string) => ({ type: 'boolean', describe }) as const;

export const yesOption = <T>(yargs: Argv<T>, describe = 'Do not ask for confirmation') =>
  yargs.option('yes', { ...flag(describe), alias: 'y' });
export const forceOption = <T>(yargs: Argv<T>) =>
  yargs.option('force', flag('Replace a file that you made or edited, and keep a copy'));

export const imageOption = <T>(yargs: Argv<T>) =>
  yargs.option('image', list('Use another image: NAME=REFERENCE or NAME=ARCHIVE. Can be repeated'));
const environment = <T>(yargs: Argv<T>, boots = false) =>
  imageOption(yargs)
    .option('provider', { ...text('The provider that runs the nodes [LAB_PROVIDER]'), choices: PROVIDER_NAMES })
    .option('source', {
      ...text(`Where programs and images come from: ${SOURCE_NAMES.join(', ')}, or a kit's folder [LAB_SOURCE]`),
      coerce: (given: string) => given as SourceName,
    })
    .middleware((args) => nameTheSource(args, boots));
export const labArgument = <T>(yargs: Argv<T>) =>
  yargs.positional('lab', { type: 'string', describe: 'An existing lab, a shipped lab, or a lab file' });

export const anyLab = <T>(yargs: Argv<T>) => environment(labArgument(yargs));
export const booting = <T>(yargs: Argv<T>) =>
  environment(yargs, true).option(
    'offline',
    flag('Keep the nodes off the internet, and download nothing from upstream [LAB_OFFLINE=1]'),
  );
export const newLab = <T>(yargs: Argv<T>) =>
  booting(yargs).option('name', text('The name of the new lab, for a second lab from the same file'));
export const existingLab = <T>(yargs: Argv<T>) => yargs.option('lab', text('The lab to use, if you have several'));

/** Replaces a kit's folder with the name of its source, so that the other code sees only names. */
async function nameTheSource(args: { source?: string }, boots: boolean): Promise<void> {
  const given = args.source ?? process.env.LAB_SOURCE?.trim();
  if (given === undefined || (given === '' && args.source === undefined)) return;
  const label = args.source === undefined ? 'LAB_SOURCE' : '--source';
  const name =
    SOURCE_NAMES.find((known) => known === given.toLowerCase()) ??
    (await (await import('../kit-source.js')).sourceOfKit(given, label, boots));
  if (args.source !== undefined) args.source = name;
  if (process.env.LAB_SOURCE) process.env.LAB_SOURCE = name;
}
