import type { Argv } from 'yargs';
import { SOURCE_NAMES } from '../../../config/plan/plan.js';
import { PROVIDER_NAMES } from '../../../config/providers.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';

export type Handler = (args: Arguments) => Promise<Result>;

export interface Command {
  usage: string;
  summary: string;
  example: [command: string, effect: string];
  options?(yargs: Argv): Argv;
  /** Loaded on demand, so that `--help` and `plan` do not pay for SSH and HTTP. */
  load?(): Promise<Handler>;
  subcommands?: Command[];
}

export const text = (describe: string) => ({ type: 'string', requiresArg: true, describe }) as const;
export const list = (describe: string) => ({ ...text(describe), array: true, nargs: 1 }) as const;
export const flag = (describe: string) => ({ type: 'boolean', describe }) as const;

export const yesOption = (yargs: Argv, describe = 'Do not ask'): Argv =>
  yargs.option('yes', { ...flag(describe), alias: 'y' });
export const forceOption = (yargs: Argv): Argv =>
  yargs.option('force', flag('Replace a file that you made or edited; a copy is kept'));

export const imageOption = (yargs: Argv): Argv =>
  yargs.option('image', list('NAME=REFERENCE or NAME=ARCHIVE; may be repeated'));
const environment = (yargs: Argv, boots = false): Argv =>
  imageOption(yargs)
    .option('provider', { ...text('What makes the machines [LAB_PROVIDER]'), choices: PROVIDER_NAMES })
    .option('source', text(`${SOURCE_NAMES.join(', ')}, or a kit's folder [LAB_SOURCE]`))
    .middleware((args) => nameTheSource(args, boots));
export const labArgument = (yargs: Argv): Argv =>
  yargs.positional('lab', { type: 'string', describe: 'An existing lab, a shipped one, or a lab file' });

export const anyLab = (yargs: Argv): Argv => environment(labArgument(yargs));
export const booting = (yargs: Argv): Argv =>
  environment(yargs, true).option(
    'offline',
    flag('Keep nodes off the internet, and never ask upstream [LAB_OFFLINE=1]'),
  );
export const newLab = (yargs: Argv): Argv =>
  booting(yargs).option('name', text('A name of its own, for a second lab from the same file'));
export const existingLab = (yargs: Argv): Argv => yargs.option('lab', text('The lab, where there are several'));

/** Puts the name of a kit's source in the place of its path, so that the rest of the program meets only names. */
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
