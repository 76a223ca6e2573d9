import test from 'ava';
import { awaitBoot } from '../../../dist/cluster/steps/await-boot.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { planOf } from '../../helpers/plans.js';

/** The timeout scale of a node's connection after the boot, where the timed loop takes `microseconds`. */
async function scaleAfterBoot(microseconds, provider) {
  const remote = { timeoutScale: 1, run: async () => String(microseconds) };
  const lab = { plan: planOf('workers: 0'), state: {}, timeoutScale: 1, pauseMs: (ms) => ms, provider };
  lab.update = async (changes) => Object.assign(lab, changes);
  await awaitBoot(lab, { to: async () => remote }, silentProgress).all;
  return remote.timeoutScale;
}

test('a hypervisor that stalls gets long timeouts, even if its nodes seem fast', async (t) => {
  const stalling = { minTimeoutScale: async () => 4 };
  t.is(await scaleAfterBoot(50_000, {}), 1);
  t.is(await scaleAfterBoot(50_000, stalling), 4);
  t.is(await scaleAfterBoot(1_000_000, stalling), 7);
});
