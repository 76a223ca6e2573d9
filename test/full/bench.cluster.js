import ava from 'ava';
import { execa } from 'execa';
import { checkout } from '../helpers/command.js';
import { noClusters, source, unless } from '../helpers/host.js';

const test = unless(ava, noClusters, source !== 'packages' && 'needs the packages source');

// The baseline uses lab's own modules, and so can be broken by a change to them. No time is judged here.
test('the benchmark compares `up` with its baseline and its floor', async (t) => {
  const { stdout } = await execa(process.execPath, ['scripts/bench/index.js', '--rounds', '1'], { cwd: checkout });
  t.regex(stdout, /^up .* \d+\.\d+ x baseline, \d+\.\d+ x floor$/m);
});
