import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { FIRST_SEED, NAMED_COMMAND, newUser, README_COMMAND, rehearse, test } from './rehearsal.js';

const ROUNDS = Number(process.env.LAB_TEST_ROUNDS ?? 1);
const MAX_BYTES = 1.2;

ava.before('show the cgroups', () => execa`mount --rbind /run/cgroups /sys/fs/cgroup`);
ava.after.always(() => execa`umount --lazy /sys/fs/cgroup`);

async function round(t, options) {
  const folder = await mkdtemp(join(process.env.RIG_DIR, 'rehearsal-'));
  const run = newUser(folder, { LAB_PROVIDER: 'container' });
  t.teardown(async () => {
    await run('lab destroy --yes');
    await execa`rm -rf --one-file-system ${folder}`;
  });
  return rehearse(t, run, { provider: 'container', ...options });
}

let clean;

test(`\`${NAMED_COMMAND}\` makes a cluster from an empty cache`, async (t) => {
  clean = await round(t, { command: NAMED_COMMAND });
});

for (let seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
  const command = seed % 2 === 1 ? README_COMMAND : NAMED_COMMAND;
  test(`\`${command}\` does so when one request in five fails (seed ${seed})`, async (t) => {
    const { bytes, failures } = await round(t, { command, seed, clean });
    t.true(Object.values(failures).some(Boolean));
    t.true(bytes <= MAX_BYTES * clean.bytes, `${bytes} bytes, and ${clean.bytes} in the clean round`);
  });
}
