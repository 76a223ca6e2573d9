import path from 'node:path';
import test from 'ava';
import { renderLab } from '../../dist/config/render/index.js';
import { writeAtomic } from '../../dist/util/files.js';
import { temporaryFolder } from '../helpers/command.js';
import { lacking, noClusters, unless } from '../helpers/host.js';
import { shippedPlans } from '../helpers/plans.js';
import { runAsRoot } from '../helpers/tools.js';

const withVagrant = unless(test, noClusters, lacking('vagrant'));

async function validate(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(files)) await writeAtomic(path.join(cwd, name), content);
  // In namespaces where Vagrant reaches no network, and leaves no file of root's behind.
  const script = `mount -t tmpfs tmpfs "$1"; VAGRANT_HOME=$1/home VAGRANT_DOTFILE_PATH=$1/dot VAGRANT_CHECKPOINT_DISABLE=1 vagrant validate --ignore-provider`;
  return runAsRoot(['unshare', '--mount', '--net', 'sh', '-ec', script, 'sh', temporaryFolder()], { cwd });
}

withVagrant('Vagrant accepts every shipped lab, and would notice a mistake', async (t) => {
  const rendered = (await shippedPlans())
    .filter(({ provider }) => provider !== 'container')
    .map((plan) => renderLab({ ...plan, name: 'lab', id: 'lab' }));
  // Vagrant takes seconds for each, and many differ only in their MAC addresses.
  const distinct = new Map(rendered.map((files) => [files.Vagrantfile.replace(/"02[\da-f:]+"/g, ''), files]));
  for (const files of distinct.values()) t.like(await validate(files), { exitCode: 0 }, files.Vagrantfile);
  const [first] = rendered;
  t.regex(
    (await validate({ ...first, Vagrantfile: first.Vagrantfile.replace('vm.boot_timeout', 'vm.boot_time') })).all,
    /boot_time/,
  );
});
