import { join } from 'node:path';
import { FIRST_SEED, newUser, README_COMMAND, rehearse, test } from './rehearsal.js';

const HOURS = 3;

test(`\`${README_COMMAND}\` picks VirtualBox and makes a cluster when one request in five fails`, async (t) => {
  t.timeout(HOURS * 3_600_000);
  // The rig claims hardware virtualization, so lab expects a quick boot. 20 is the most that it would pick itself.
  const run = newUser(join(process.env.RIG_DIR, 'rehearsal'), { LAB_PATIENCE: '20' });
  const output = { stderr: ['pipe', 'inherit'] };
  await rehearse(t, run, { command: README_COMMAND, provider: 'virtualbox', seed: FIRST_SEED, output });
  // A lab that failed stays, to be looked at in the rig's shell. Its machines end with the rig.
  t.like(await run('lab destroy --yes'), { exitCode: 0 });
});
