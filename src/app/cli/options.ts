import { SOURCE_NAMES } from '../../config/plan/plan.js';
import { PROVIDER_NAMES } from '../../config/providers.js';
import { badInput } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import type { Choices } from '../actions/planning.js';
import type { UpRequest } from '../actions/up.js';

function choicesInVariables(): Choices {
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

export function integerOf(given: string | undefined, flag: string, max = 65_535): number | undefined {
  if (given === undefined) return undefined;
  if (/^[1-9]\d*$/.test(given) && Number(given) <= max) return Number(given);
  throw badInput(`${flag} is "${given}".`, `It must be a whole number from 1 to ${max}.`);
}
