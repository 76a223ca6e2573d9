import path from 'node:path';
import test from 'ava';
import { findProgram, runProgram } from '../../dist/util/programs.js';
import { checkout } from '../helpers/command.js';

test("an npm package's command is never used as a program of the host", (t) => {
  process.env.PATH = [path.join(checkout, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter);
  t.is(findProgram('ava'), undefined);
});

test('a missing program is distinguished from a failing one', async (t) => {
  await t.throwsAsync(runProgram(['no-such-program']), { message: 'no-such-program is not installed.' });
  await t.throwsAsync(runProgram([process.execPath, '-e', 'process.exit(4)']), { message: /^This command failed/ });
});
