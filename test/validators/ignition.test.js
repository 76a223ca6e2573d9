import { readFile, readlink, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { parse } from 'yaml';
import { ensurePart } from '../../dist/artifacts/cache/part.js';
import { renderSeed } from '../../dist/config/render/cloud-init.js';
import { renderIgnition } from '../../dist/config/render/ignition.js';
import { copyInto } from '../../dist/util/files.js';
import { silentProgress } from '../../dist/util/progress.js';
import { removeTree } from '../../dist/util/remove.js';
import { temporaryFolder } from '../helpers/command.js';
import { isRoot, lacking, unless } from '../helpers/host.js';
import { planOf } from '../helpers/plans.js';

const withIgnition = unless(test, lacking('mmdebstrap'), !isRoot && 'needs root');
const plan = planOf('os: flatcar\ncni: vxlan');
const credentials = {
  authorizedKey: 'ssh-ed25519 AAAA',
  hostKey: { private: 'private\n', public: 'ssh-ed25519 BBBB' },
};

/** Unpacked and not installed: Debian's package would hook itself into the host's boot. */
async function ignition(program) {
  const fill = async (folder) => {
    const root = path.join(folder, 'root');
    await execa('mmdebstrap', ['--mode=chrootless', '--variant=extract', '--include=ignition', 'bookworm', root]);
    const { stdout } = await execa('find', [root, '-type', 'f', '-size', '+1M', '-name', 'ignition*']);
    for (const file of stdout.split('\n')) await copyInto(file, path.join(folder, path.basename(file)));
    await removeTree(root);
  };
  return path.join(
    (await ensurePart({ key: 'test-ignition-bookworm', title: 'ignition', fill }, silentProgress)).folder,
    program,
  );
}

async function validate(input) {
  return execa(await ignition('ignition-validate'), ['-'], { input, reject: false, all: true });
}

withIgnition('ignition-validate accepts each node without a warning, and would notice a mistake', async (t) => {
  for (const node of plan.nodes) {
    for (const keys of [undefined, credentials])
      t.like(await validate(renderIgnition(plan, node, keys)), { exitCode: 0, all: '' });
  }
  t.is((await validate(renderIgnition(plan, plan.nodes[0]).replace('"/etc/hosts"', '"etc/hosts"'))).exitCode, 1);
});

withIgnition('ignition writes the files that cloud-init is given, and enables and masks its units', async (t) => {
  const [node] = plan.nodes;
  const [root, config] = [temporaryFolder(), path.join(temporaryFolder(), 'config.ign')];
  await writeFile(config, renderIgnition(plan, node, credentials));
  // Its apply mode leaves out users, which need a system to run useradd in.
  const args = ['--root', root, '--offline', '--ignore-unsupported', config];
  await execa(await ignition('ignition'), args, { argv0: 'ignition-apply' });

  const { write_files: files, runcmd } = parse(renderSeed(plan, node)['user-data']);
  t.true(files.length > 10);
  for (const file of files) {
    const written = path.join(root, file.path);
    t.is(await readFile(written, 'utf8'), file.content, file.path);
    t.is((await stat(written)).mode & 0o777, Number.parseInt(file.permissions, 8), file.path);
  }
  const presets = await readFile(path.join(root, 'etc/systemd/system-preset/20-ignition.preset'), 'utf8');
  t.is(presets, `enable ${runcmd.at(-1).at(-1)}\n`);
  t.is(await readlink(path.join(root, 'etc/systemd/system/locksmithd.service')), '/dev/null');
  t.is((await stat(path.join(root, 'etc/ssh/ssh_host_ed25519_key'))).mode & 0o777, 0o600);
});
