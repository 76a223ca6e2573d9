// The entry point of the process that runs as root: one operation, its request on standard input.
import { json } from 'node:stream/consumers';
import { asLabError } from '../../../../util/errors.js';
import { type Operations, operations } from './operations.js';

// The user must be able to read the status, whatever umask sudo passed on.
process.umask(0o022);
try {
  const outcome = await operations[process.argv[2] as keyof Operations]((await json(process.stdin)) as never);
  if (outcome) process.stdout.write(JSON.stringify(outcome));
} catch (error) {
  const { exitCode, message, advice } = asLabError(error);
  process.stdout.write(JSON.stringify({ exitCode, message, advice }));
  process.exitCode = 1;
}
