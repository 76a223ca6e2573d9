// What labs share through the cache, and what they must not.
import { readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { temporaryFolder } from '../helpers/command.js';
import { noClusters, unless } from '../helpers/host.js';
import { runAsRoot } from '../helpers/tools.js';

const test = unless(ava, noClusters);
const cache = temporaryFolder();
const lab = containerLab({ LAB_CACHE: cache });
const up = (name, ...flags) => lab.json(['up', 'one.yaml', '--name', name, ...flags]);
const on = async (name, script) =>
  (await lab(['ssh', 'cp1', '--lab', name, '--', 'sudo', 'bash', '-ec', script])).stdout;
const imports = async (name) =>
  /images import/.test((await runAsRoot(['cat', path.join(lab.home, 'labs', name, 'lab.log')])).stdout);
const destroy = (name) => lab(['destroy', name, '--yes']);

ava.before(() => writeFile(path.join(lab.folder, 'one.yaml'), 'cni: vxlan\nworkers: 0\n'));
ava.after.always(async () => {
  await lab.destroyAll();
  if (!noClusters) await runAsRoot(['rm', '-rf', path.join(cache, 'roots'), path.join(cache, 'unpacked')]);
});

test('two labs that fill an empty cache at once both succeed', async (t) => {
  for (const result of await Promise.all([up('first'), up('second')])) assertAllPass(t, result);
  await destroy('second');
});

test('the next lab is made with the unpacked images, and shares no key with the lab that they came from', async (t) => {
  assertAllPass(t, await up('third'));
  t.false(await imports('third'));
  const keys = `cat /etc/machine-id
find /etc/kubernetes/pki /var/lib/kubelet/pki /etc/ssh /home/lab/.ssh -type f \\
  \\( -name '*.key' -o -name '*.crt' -o -name '*.pem' -o -name '*_key' -o -name authorized_keys \\) -exec sha256sum {} + | cut -c -64`;
  const [first, third] = await Promise.all(['first', 'third'].map(async (name) => (await on(name, keys)).split('\n')));
  t.true(first.length > 20);
  t.deepEqual(
    first.filter((key) => third.includes(key)),
    [],
  );
  await destroy('first');
});

test('images that were edited on a node are not handed on', async (t) => {
  await on('third', 'chmod 0 /var/lib/containerd/*.overlayfs/snapshots/*/fs/usr/local/bin/etcd');
  await destroy('third');
  assertAllPass(t, await up('fourth'));
  t.true(await imports('fourth'));
  await destroy('fourth');
});

test('a node that cannot see the bundle is sent it as a VM is, and a damaged parcel is made again', async (t) => {
  await up('fifth', '--machines-only');
  t.is(await on('fifth', 'ls /opt/lab/bundle || echo none'), 'none');
  const programs = async () => (await readdir(path.join(cache, 'packed'))).filter((name) => name.endsWith('.gz'));
  assertAllPass(t, await up('fifth'));

  for (const name of await programs()) await writeFile(path.join(cache, 'packed', name), 'damaged');
  await on('fifth', 'rm /opt/lab/bundle/cni/ptp /var/lib/lab/steps/install.*');
  const failed = await up('fifth');
  t.regex(JSON.stringify(failed.error), /gzip.*To retry the copy, run `lab up` again/);
  assertAllPass(t, await up('fifth'));
  t.regex(await on('fifth', 'ls -A /opt/lab/bundle /opt/lab/bundle/cni'), /^(?![\s\S]*draft)[\s\S]*ptp/);
});
