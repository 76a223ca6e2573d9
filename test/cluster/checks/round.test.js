import path from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { expecting } from '../../../dist/cluster/checks/check.js';
import { runRound } from '../../../dist/cluster/checks/round.js';
import { temporaryFolder } from '../../helpers/command.js';
import { lacking, unless } from '../../helpers/host.js';

const test = unless(ava, lacking('bash'));
const check = (id, ...words) => ({
  id,
  claim: 'it works',
  tests: () => [{ action: { where: 'node', words, validate: expecting('yes') } }],
});
const thisComputer = async () => ({ attempt: (shell, { input }) => execa(shell, { input }) });

async function resultsOf(checks, to = thisComputer) {
  const nodes = [{ name: 'w1' }];
  // A large scale leaves two parallel commands, so a third must wait.
  const lab = { plan: { nodes }, timeoutScale: 30 };
  const results = await runRound(checks, { nodes, down: [] }, { lab, connections: { to }, seconds: 1 });
  return results.map(({ status, detail }) => `${status}: ${detail}`);
}

test('each command of a batch gets its own result, and an unreachable node is unknown', async (t) => {
  const checks = [check('a', 'echo', 'yes'), check('b', 'echo', 'no'), check('c', 'false')];
  t.deepEqual(await resultsOf(checks), [
    'pass: it works',
    'fail: w1: got "no" instead of "yes"',
    'fail: w1: failed with status 1',
  ]);
  t.deepEqual(await resultsOf(checks, () => Promise.reject(new Error('no SSH'))), Array(3).fill('unknown: w1: no SSH'));
});

test('commands that only wait do not hold back the others', async (t) => {
  const file = path.join(temporaryFolder(), 'started');
  const waiting = (id) => check(id, 'sh', '-c', 'until [ -e "$0" ]; do sleep 0.1; done; echo yes', file);
  const checks = [waiting('a'), waiting('b'), check('c', 'sh', '-c', 'touch "$0"; echo yes', file)];
  t.deepEqual(await resultsOf(checks), Array(3).fill('pass: it works'));
});
