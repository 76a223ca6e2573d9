import path from 'node:path';
import { pathToFileURL } from 'node:url';
import ava from 'ava';
import { execa } from 'execa';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { checkout, temporaryFolder } from '../helpers/command.js';
import { noClusters, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);

/** Of the last commit, in a clone, so that packing does not rebuild what other tests are running. */
async function tarball() {
  const cwd = temporaryFolder();
  await execa('git', ['clone', '--quiet', checkout, cwd]);
  await execa('npm', ['ci', '--ignore-scripts', '--no-audit'], { cwd });
  return path.join(cwd, (await execa('npm', ['pack', '--silent'], { cwd, lines: true })).stdout.at(-1));
}

for (const [from, locate] of [
  ["npm pack's tarball", tarball],
  ['a git URL', () => `git+${pathToFileURL(checkout)}`],
]) {
  test(`installed from ${from}, outside the checkout, \`lab up\` works`, async (t) => {
    const lab = containerLab();
    await execa('npm', ['install', '--no-audit', '--prefix', lab.folder, await locate()], { cwd: lab.folder });
    lab.command = [path.join(lab.folder, 'node_modules/.bin/lab')];
    t.teardown(() => lab.destroyAll());
    assertAllPass(t, await lab.json(['up', 'vxlan-3node']));
    const program = "import { plan } from 'kube-netlab'; console.log(plan('').plan.api.address)";
    t.is(
      (await execa(process.execPath, ['--input-type=module', '-e', program], { cwd: lab.folder })).stdout,
      '192.168.56.11',
    );
  });
}
