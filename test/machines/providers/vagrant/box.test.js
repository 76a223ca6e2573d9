import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { extract } from 'tar';
import { boxFilePart } from '../../../../dist/artifacts/boxes/file.js';
import { ensurePart } from '../../../../dist/artifacts/cache/part.js';
import { boxOf } from '../../../../dist/config/boxes.js';
import { wrapForLibvirt } from '../../../../dist/machines/providers/libvirt/wrap.js';
import { checkBoxSource, ensureBox } from '../../../../dist/machines/providers/vagrant/box.js';
import { hashFile } from '../../../../dist/util/files.js';
import { silentProgress } from '../../../../dist/util/progress.js';
import { hostWith } from './recording.js';
import { newStage } from './stage.js';

/** The commands that Vagrant, which has the `installed` boxes, was given. */
async function addBox(plan, installed = [], { host = hostWith(), wrap = wrapForLibvirt, action = ensureBox } = {}) {
  const commands = [];
  const vagrant = async (args) => {
    commands.push(args);
    return installed.flatMap(([name, provider]) => [
      { type: 'box-name', data: [name] },
      { type: 'box-provider', data: [provider] },
    ]);
  };
  const hypervisor = { name: 'libvirt', wrap, storedPerByte: 3 };
  const box = boxOf({ provider: 'libvirt', ...plan }, 'amd64');
  await action({ box, arch: 'amd64', offline: true, host, hypervisor, vagrant, progress: silentProgress });
  return commands;
}

test("each system comes from its vendor, in the host's architecture", (t) => {
  const location = (os, arch, provider = 'virtualbox') => boxOf({ os, provider }, arch).file.location;
  t.regex(location('ubuntu', 'amd64'), /^https:\/\/cloud-images\.ubuntu\.com\/.*-cloudimg-amd64\.img$/);
  t.regex(location('ubuntu', 'arm64'), /^https:\/\/cloud-images\.ubuntu\.com\/.*-cloudimg-arm64\.img$/);
  t.regex(location('debian', 'arm64'), /^https:\/\/cloud\.debian\.org\/.*-generic-arm64\.qcow2$/);
  t.regex(location('flatcar', 'amd64'), /_vagrant\.box$/);
  t.regex(location('flatcar', 'amd64', 'libvirt'), /_qemu_image\.img$/);
});

test('a file is a box if its name says so, in a URL or a Windows path', (t) => {
  const madeFrom = (url) => boxOf({ box: { url, checksum: 'a'.repeat(64) } }, 'amd64').madeFrom;
  t.is(madeFrom('https://example.org/bento.box?signature=1'), 'box');
  t.is(madeFrom('C:\\Users\\Zoë\\Bento.BOX'), 'box');
  t.is(madeFrom('C:\\my.box\\disk.qcow2'), 'image');
  t.is(madeFrom('https://example.org/disk.img?from=a.box'), 'image');
});

test.serial("the vendor's image becomes a box that contains it and records its size", async (t) => {
  const { dir, disk } = await newStage(t);
  const [, add] = await addBox({ os: 'debian' }, [['lab-debian-13', 'virtualbox']]);
  await extract({ file: add.at(-1), cwd: dir });
  t.deepEqual(await readFile(join(dir, 'box.img')), await readFile(disk));
  const metadata = JSON.parse(await readFile(join(dir, 'metadata.json'), 'utf8'));
  t.deepEqual(metadata, { provider: 'libvirt', format: 'qcow2', virtual_size: 4 });
});

test.serial('a box that is in the cache needs no server', async (t) => {
  await newStage(t);
  const first = await addBox({ os: 'debian' });
  process.env.LAB_MIRRORS = '';
  t.deepEqual(await addBox({ os: 'debian' }), first);
});

test.serial('after a failed export, the verified image is not downloaded again', async (t) => {
  await newStage(t);
  const asked = [];
  const failing = () => Promise.reject(new Error('export failed'));
  const watch = ({ request }) => asked.push(request.path);
  subscribe('undici:request:create', watch);
  t.teardown(() => unsubscribe('undici:request:create', watch));
  await t.throwsAsync(addBox({ os: 'debian' }, [], { wrap: failing }), { message: 'export failed' });
  t.regex(asked.splice(0).join(), /qcow2/);
  t.is((await addBox({ os: 'debian' })).length, 2);
  t.notRegex(asked.join(), /qcow2/);
  t.deepEqual(await readdir(join(process.env.LAB_CACHE, 'downloads')), []);
});

test.serial("a kit's copy of the vendor's image becomes a box with no server", async (t) => {
  const { dir, disk } = await newStage(t);
  const { name, file } = boxOf({ os: 'debian', provider: 'libvirt' }, 'amd64');
  await ensurePart(boxFilePart(name, file, 'amd64', true), silentProgress);
  process.env.LAB_MIRRORS = '';
  const [, add] = await addBox({ os: 'debian' });
  await extract({ file: add.at(-1), cwd: dir });
  t.deepEqual(await readFile(join(dir, 'box.img')), await readFile(disk));
});

test.serial('a box that Vagrant has is not added again', async (t) => {
  await newStage(t);
  t.deepEqual(await addBox({ os: 'debian' }, [['lab-debian-13', 'libvirt']]), [['box', 'list']]);
});

test.serial("an image that differs from the vendor's list is refused", async (t) => {
  const { disk } = await newStage(t);
  await appendFile(disk, 'changed on the way');
  await t.throwsAsync(addBox({ os: 'debian' }), { message: /has the wrong checksum/ });
});

test.serial("the image's host is checked only while the box is missing", async (t) => {
  await newStage(t);
  const check = (os, installed = []) => addBox({ os }, installed, { action: checkBoxSource });
  t.deepEqual(await check('debian'), []);
  await t.throwsAsync(check('ubuntu'), { message: /files from cloud-images.ubuntu.com are not in the cache/ });
  await t.notThrowsAsync(check('ubuntu', [['lab-ubuntu-24.04', 'libvirt']]));
  await addBox({ os: 'debian' });
  process.env.LAB_MIRRORS = '';
  await t.notThrowsAsync(check('debian'));
});

test.serial('offline, the vendor is not asked', async (t) => {
  await newStage(t);
  await t.throwsAsync(addBox({ os: 'ubuntu' }), { message: /^The lab is offline/ });
});

test.serial("a file of the user's must exist, match its checksum and suit libvirt", async (t) => {
  const { dir, disk } = await newStage(t);
  const checksum = await hashFile(disk);
  const text = join(dir, 'notes.img');
  await appendFile(text, 'no disk');
  const refusal = async (box) => (await t.throwsAsync(addBox({ box }))).message;
  t.regex(await refusal({ url: join(dir, 'absent.img'), checksum }), /absent\.img, is not a file/);
  t.regex(await refusal({ url: text, checksum }), /does not have the checksum in the lab file/);
  t.regex(await refusal({ url: text, checksum: await hashFile(text) }), /not in the qcow2 format/);
  t.is((await addBox({ box: { url: disk, checksum: `SHA256:${checksum.toUpperCase()}` } })).length, 2);
});

test.serial('Vagrant is not started for a box that is in its folder', async (t) => {
  await newStage(t);
  const metadata = join('/elsewhere', 'boxes/lab-debian-13/0/libvirt/metadata.json');
  const host = hostWith({
    env: { VAGRANT_HOME: '/elsewhere' },
    read: async (file) => (file === metadata ? '{}' : undefined),
  });
  t.deepEqual(await addBox({ os: 'debian' }, [], { host }), []);
});
