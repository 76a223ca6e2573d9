import { SOURCE_NAMES, type SourceName } from '../../config/plan/plan.js';
import { PROVIDER_NAMES, type ProviderName } from '../../config/providers.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import type { Choices } from '../actions/planning.js';
import type { UpRequest } from '../actions/up.js';

/** What the command line can carry. Each command declares the part that it takes. */
export interface Arguments {
  lab?: string;
  name?: string;
  node?: string;
  provider?: ProviderName;
  source?: SourceName;
  offline?: boolean;
  image?: string[];
  machinesOnly?: boolean;
  out?: string;
  force?: boolean;
  yes?: boolean;
  print?: boolean;
  file?: string;
  markdown?: boolean;
  scenario?: string;
  dryRun?: boolean;
  kubeconfig?: string;
  sshConfig?: string;
  vagrant?: string;
  host?: string[];
  probes?: boolean;
  save?: string;
  facts?: string;
  course?: string;
  student?: string;
  exercise?: string;
  over?: boolean;
  skip?: boolean;
  teacher?: boolean;
  folder?: string;
  roster?: string;
  semicolons?: boolean;
  seat?: string[];
  pairs?: boolean;
  listen?: string;
  address?: string;
  firstPort?: string;
  atOnce?: string;
  studentsGetRoot?: boolean;
  mine?: boolean;
  healthy?: boolean;
  kit?: string;
  labs?: string[];
  providers?: string[];
  arch?: string[];
  from?: string;
  to?: string;
  port?: string;
  diagram?: string;
  '--'?: string[];
}

export function choicesInVariables(): Choices {
  const offline = variable('LAB_OFFLINE', ['1', 'true', 'yes', '0', 'false', 'no']);
  return {
    provider: variable('LAB_PROVIDER', PROVIDER_NAMES),
    source: variable('LAB_SOURCE', SOURCE_NAMES),
    offline: offline && ['1', 'true', 'yes'].includes(offline),
  };
}

/** The options of a command that may create a lab. */
export interface BootFlags extends Choices {
  image?: string[];
}

/** The arguments of a command that plans a lab and boots nothing. */
export type PlanArguments = Omit<BootFlags, 'offline'> & { lab?: string };

export function upRequestFrom({ image = [], provider, source, offline }: BootFlags): UpRequest {
  return { images: image, machinesOnly: false, flags: { provider, source, offline }, defaults: choicesInVariables() };
}

function variable<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const value = process.env[name]?.trim().toLowerCase();
  const choice = choices.find((known) => known === value);
  if (!value || choice) return choice;
  throw badInput(`${name} is "${process.env[name]}".`, `It must be ${listOf(choices, 'or')}.`);
}

export function wholeNumberOf(given: string | undefined, flag: string, max = 65_535): number | undefined {
  if (given === undefined) return undefined;
  if (/^[1-9]\d*$/.test(given) && Number(given) <= max) return Number(given);
  throw badInput(`${flag} is "${given}".`, `It must be a whole number from 1 to ${max}.`);
}
