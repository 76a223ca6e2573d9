import { Resolver } from 'node:dns/promises';
import test from 'ava';
import { execa } from 'execa';
import { assertCloudInitClean, assertConfigured, lab, listeners, onNode, rebootNode } from './lab.js';
import { testBundleDisk, testFirstBoot, testMemorySnapshots, testSnapshots, testVagrantProject } from './life.js';

const virsh = async (...args) => (await execa('virsh', ['--quiet', ...args])).stdout.trim();

testFirstBoot('libvirt');
testVagrantProject('libvirt');

test('the node has a video card', async (t) => {
  t.regex(await onNode('libvirt', 'cat /sys/bus/pci/devices/*/class'), /^0x030000$/m);
});

test("the lab's own management network forwards packets and DNS only while the lab is online", async (t) => {
  const [name] = /^libvirt-\w+_management$/m.exec(await virsh('net-list', '--name'));
  const resolver = new Resolver();
  resolver.setServers(['192.168.128.1']);
  const seen = async () => [
    (await virsh('net-dumpxml', name)).includes('<forward'),
    await resolver.resolve4('name.invalid').catch(({ code }) => code),
  ];
  t.deepEqual(await seen(), [false, 'ECONNREFUSED']);
  await lab('up', 'libvirt', '--machines-only', '--no-offline');
  t.deepEqual(await seen(), [true, 'ENOTFOUND']);
  await lab('up', 'libvirt', '--machines-only');
  t.deepEqual(await seen(), [false, 'ECONNREFUSED']);
  t.regex(await onNode('libvirt', 'ip route show default'), /via 192\.168\.128\.1 /);
});

test('the settings and the forwarded ports outlast a reboot from inside', async (t) => {
  assertConfigured(t, await rebootNode('libvirt'));
  await assertCloudInitClean(t, 'libvirt');
  t.regex(await onNode('libvirt', 'ip rule'), /unreachable/);
});

testSnapshots('libvirt');
testMemorySnapshots('libvirt');

test("a lab that cannot use a snapshot's memory boots from its disk", async (t) => {
  await onNode('libvirt', 'echo changed >note');
  await lab('up', 'libvirt', '--machines-only', '--no-offline');
  await lab('snapshot', 'restore', 'running', '--lab', 'libvirt');
  t.is(await onNode('libvirt', 'cat note; ls /dev/shm'), 'saved');
});

testBundleDisk('libvirt');

test('destroy leaves nothing but the box', async (t) => {
  await lab('destroy', 'libvirt', '--yes');
  t.is(await virsh('list', '--all'), '');
  t.is(await virsh('net-list', '--all'), '');
  t.regex(await virsh('vol-list', 'default'), /^lab-debian-13_vagrant_box_image\S+ +\S+$/);
  t.deepEqual(await listeners(), []);
});
