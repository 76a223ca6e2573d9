import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { checkout, temporaryFolder } from '../helpers/command.js';
import { lacking, unless } from '../helpers/host.js';

const run = execa({ cwd: checkout, reject: false, all: true, stdin: 'ignore' });
const scripts = path.join(checkout, '.github/scripts');

async function filesIn(folder, extension) {
  return (await readdir(folder)).filter((name) => name.endsWith(extension)).map((name) => path.join(folder, name));
}

// Without shellcheck, actionlint leaves the `run` steps unchecked, and does not say so.
unless(
  test,
  lacking('actionlint'),
  lacking('shellcheck'),
)('the workflows pass actionlint', async (t) => {
  const workflows = await filesIn(path.join(checkout, '.github/workflows'), '.yml');
  t.like(await run`actionlint ${workflows}`, { all: '', exitCode: 0 });
});

unless(test, lacking('shellcheck'))("the workflows' scripts pass shellcheck", async (t) => {
  t.like(await run`shellcheck ${await filesIn(scripts, '.sh')}`, { all: '', exitCode: 0 });
});

unless(test, process.platform !== 'linux' && 'needs Linux')("the logs are kept without the lab's keys", async (t) => {
  const home = temporaryFolder();
  const inLab = ['lab.log', 'kubeconfig', 'state.json', 'keys/id', 'nodes/cp1/serial.log', 'nodes/cp1/seed.iso'];
  const files = [
    ...inLab.map((file) => `.local/share/lab/labs/one/${file}`),
    ...['Logs/VBox.log', 'disk.vdi'].map((file) => `VirtualBox VMs/one_cp1/${file}`),
  ];
  for (const file of files) {
    await mkdir(path.dirname(path.join(home, file)), { recursive: true });
    await writeFile(path.join(home, file), '');
  }
  const out = path.join(home, 'logs');
  await run({ extendEnv: false, env: { HOME: home, PATH: '/usr/bin:/bin' } })`${scripts}/collect-logs.sh one ${out}`;
  t.deepEqual((await readdir(out)).sort(), ['cp1-serial.log', 'diagnose.txt', 'lab.log', 'one_cp1-VBox.log']);
});
