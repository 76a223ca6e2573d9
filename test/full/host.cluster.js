import { access, cp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import ava from 'ava';
import { execa, execaSync } from 'execa';
import { ensureRootImage } from '../../dist/artifacts/bundle/root-image.js';
import { silentProgress } from '../../dist/util/progress.js';
import { checkout, temporaryFolder } from '../helpers/command.js';
import { isRoot, lacking, noClusters, source, unless } from '../helpers/host.js';

const needs = [noClusters, !isRoot && 'needs root', source !== 'packages' && 'needs the packages source'];

unless(
  ava,
  ...needs,
  lacking('slirp4netns'),
)("online, a node reaches the internet, and neither the host's networks nor lab ranges", async (t) => {
  const script = fileURLToPath(new URL('online-inside.js', import.meta.url));
  const { stdout } = await execa('unshare', ['--mount', '--net', process.execPath, script]);
  t.deepEqual(JSON.parse(stdout), { online: ['internet', 'byName'], offline: [] });
});

// The user gets sudo only inside this mount namespace.
const AS_USER_WITH_SUDO = `
  mount -t tmpfs -o mode=755 tmpfs /etc/sudoers.d
  echo 'nobody ALL=(ALL) NOPASSWD:ALL' >/etc/sudoers.d/test
  exec setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "$@"`;
const readAsUser = [
  '--reuid',
  'nobody',
  '--regid',
  '65534',
  '--clear-groups',
  'test',
  '-r',
  path.join(checkout, 'package.json'),
];
const isCheckoutPrivate = execaSync('setpriv', readAsUser, { reject: false }).failed;

unless(
  ava,
  ...needs,
  lacking('sudo'),
  isCheckoutPrivate && 'other users cannot read the checkout',
)('an ordinary user gets root through sudo, and keeps the state', async (t) => {
  const folder = temporaryFolder();
  const part = path.dirname((await ensureRootImage('packages', true, silentProgress)).archive);
  await cp(part, path.join(folder, 'cache/parts', path.basename(part)), { recursive: true });
  await writeFile(path.join(folder, 'one.yaml'), 'cni: vxlan\nworkers: 0\n');
  await execa('chown', ['-R', 'nobody', folder]);
  const env = {
    PATH: '/usr/local/bin:/usr/bin:/bin',
    LAB_HOME: 'home',
    LAB_CACHE: 'cache',
    LAB_SOURCE: 'packages',
    LAB_OFFLINE: '1',
  };
  const lab = (...args) =>
    execa(
      'unshare',
      ['--mount', 'sh', '-ec', AS_USER_WITH_SUDO, 'sh', process.execPath, path.join(checkout, 'bin/lab.cjs'), ...args],
      { cwd: folder, env, extendEnv: false },
    );

  try {
    await lab('up', 'one.yaml', '--provider', 'container', '--machines-only');
    t.is((await lab('ssh', 'cp1', '--', 'sudo', 'id', '-u')).stdout, '0');
    t.regex((await lab('status')).stdout, /running/);
    t.is(
      (await execa('find', ['home', '-user', 'root', '-prune', '-print'], { cwd: folder })).stdout,
      'home/labs/one/machines',
    );
  } finally {
    await lab('destroy', '--yes');
  }
  await t.throwsAsync(access(path.join(folder, 'home/labs/one')), { code: 'ENOENT' });
});
