import test from 'ava';
import { execa } from 'execa';
import { assertCloudInitClean, assertConfigured, lab, listeners, onNode, rebootNode } from './lab.js';
import { testFirstBoot, testSnapshots } from './life.js';

testFirstBoot('libvirt');

test('the settings and the forwarded ports outlast a reboot from inside', async (t) => {
  assertConfigured(t, await rebootNode('libvirt'));
  await assertCloudInitClean(t, 'libvirt');
  t.regex(await onNode('libvirt', 'ip rule'), /unreachable/);
});

testSnapshots('libvirt');

test('destroy leaves nothing but the box', async (t) => {
  await lab('destroy', 'libvirt', '--yes');
  const virsh = async (...args) => (await execa('virsh', ['--quiet', ...args])).stdout.trim();
  t.is(await virsh('list', '--all'), '');
  t.is(await virsh('net-list', '--all'), '');
  t.regex(await virsh('vol-list', 'default'), /^lab-debian-13_vagrant_box_image\S+ +\S+$/);
  t.is((await listeners()).length, 1, "only the vendor's site listens");
});
