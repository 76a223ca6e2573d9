import test from 'ava';
import { execa } from 'execa';
import { expecting } from '../../../dist/cluster/checks/check.js';
import { runRound } from '../../../dist/cluster/checks/round.js';
import { lacking, unless } from '../../helpers/host.js';

unless(test, lacking('bash'))(
  'each command of a batch gets its own result, and an unreachable node is unknown',
  async (t) => {
    const check = (id, ...words) => ({
      id,
      claim: 'it works',
      tests: () => [{ action: { where: 'node', words, validate: expecting('yes') } }],
    });
    const checks = [check('a', 'echo', 'yes'), check('b', 'echo', 'no'), check('c', 'false')];
    const nodes = [{ name: 'w1' }];
    // A large scale leaves two parallel commands, so the third must wait.
    const lab = { plan: { nodes }, timeoutScale: 30 };
    const resultsWith = async (to) =>
      (await runRound(checks, { nodes, down: [] }, { lab, connections: { to }, seconds: 2 })).map(
        ({ status, detail }) => `${status}: ${detail}`,
      );

    t.deepEqual(await resultsWith(async () => ({ attempt: (shell, { input }) => execa(shell, { input }) })), [
      'pass: it works',
      'fail: w1: got "no" instead of "yes"',
      'fail: w1: failed with status 1',
    ]);
    t.deepEqual(await resultsWith(() => Promise.reject(new Error('no SSH'))), Array(3).fill('unknown: w1: no SSH'));
  },
);
