import test from 'ava';
import { execa } from 'execa';
import fc from 'fast-check';
import { errorLines } from '../../dist/machines/remote/error-lines.js';
import { printable, shellCommand } from '../../dist/util/text.js';
import { lacking, unless } from '../helpers/host.js';

unless(test, lacking('bash'))('quoted words reach a program as they are', async (t) => {
  const words = ['$(false)', "it's", '`a`', 'a\nb', '*', '~', '', ...fc.sample(fc.string(), { seed: 1, numRuns: 200 })];
  const { stdout } = await execa('bash', ['-c', `printf '%s\\0' ${shellCommand(words)}`]);
  t.deepEqual(stdout.split('\0').slice(0, -1), words);
});

test('control characters never reach the terminal', (t) => {
  t.is(printable('\u0007a\u001b[2Jb\r\n'), 'ab\n');
});

test("of kubeadm's output, the errors are shown and the warnings are not", (t) => {
  const output =
    '[init] Using v1\n\t[WARNING Swap]: failed to see\n\t[ERROR Port-6443]: in use\nTo see the stack trace of this error';
  t.deepEqual(errorLines(output), ['[ERROR Port-6443]: in use']);
});
