import { createInterface } from 'node:readline';
import { agreed, type Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import { printable } from '../../util/text.js';

export interface ConsentFlags {
  yes?: boolean;
  force?: boolean;
}

/** The user agrees with a flag, or on the terminal. `--force` is for files, and `--yes` is for everything else. */
export function consentFrom(args: ConsentFlags, flag: keyof ConsentFlags = 'yes'): Consent {
  if (args[flag]) return agreed;
  return async (loss) => {
    if (!process.stdin.isTTY)
      throw badInput(loss, `lab cannot ask you, because the input is not a terminal. To agree, add --${flag}.`);
    if (!(await confirm(`${printable(loss)} Continue?`, false))) throw badInput('Cancelled.');
  };
}

/** Asks on standard error, which leaves standard output to results. Ctrl-C and Ctrl-D mean no. */
export function confirm(question: string, byDefault: boolean): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.on('close', () => resolve(false));
    terminal.question(`${question} ${byDefault ? '[Y/n]' : '[y/N]'} `, (answer) => {
      resolve(answer.trim() === '' ? byDefault : /^y/i.test(answer.trim()));
      terminal.close();
    });
  });
}
