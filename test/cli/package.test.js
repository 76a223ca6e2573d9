import { symlink } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { extract } from 'tar';
import { checkout, temporaryFolder } from '../helpers/command.js';

test('the packed package has all that it takes to render a lab', async (t) => {
  const folder = temporaryFolder();
  const { stdout } = await execa('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder], {
    cwd: checkout,
  });
  await extract({ file: path.join(folder, stdout.split('\n').at(-1)), cwd: folder });
  await symlink(path.join(checkout, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  const args = [path.join(folder, 'package/bin/lab.cjs'), 'render', 'flannel-3node', '--out', 'out', '--json'];
  const rendered = await execa(process.execPath, args, { cwd: folder, env: { LAB_HOME: folder, LAB_PROVIDER: '' } });
  t.true(JSON.parse(rendered.stdout).files.includes('manifests/flannel.yaml'));
});
