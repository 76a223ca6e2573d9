import { agreed, type Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import { confirm } from '../../util/prompt.js';
import { printable } from '../../util/text.js';
import type { Arguments } from './options.js';

/** The user agrees with a flag, or on the terminal. `--force` is for files, and `--yes` is for everything else. */
export function consentFrom(args: Arguments, flag: 'yes' | 'force' = 'yes'): Consent {
  if (args[flag]) return agreed;
  return async (loss) => {
    if (!process.stdin.isTTY) throw badInput(loss, `There is no terminal to ask on. To agree, add --${flag}.`);
    if (!(await confirm(`${printable(loss)} Continue?`, false))) throw badInput('Cancelled.');
  };
}
