import { createInterface } from 'node:readline';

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
