import path from 'node:path';
import test from 'ava';
import { findProgram } from '../../dist/support/programs.js';
import { checkout } from '../helpers/command.js';

test("an npm package's command is never taken for a program of the host", (t) => {
  process.env.PATH = [path.join(checkout, 'node_modules', '.bin'), process.env.PATH].join(path.delimiter);
  t.is(findProgram('ava'), undefined);
});
