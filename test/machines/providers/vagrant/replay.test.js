import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { isWindows } from '../../../helpers/host.js';
import { replayingHost } from './recording.js';
import { SCENES } from './scenes.js';
import { newStage } from './stage.js';

/** Plays a scene, which must ask for all that was recorded and nothing else. */
async function replay(t, scene, hostChanges = {}) {
  const stage = await newStage(t);
  const host = Object.assign(await replayingHost(scene, stage.dir), hostChanges);
  const outcome = await SCENES[scene].play({ ...stage, host });
  t.deepEqual(host.unused, []);
  return { ...stage, outcome, asked: host.asked };
}

const statuses = (checks) => Object.fromEntries(checks.map(({ id, status }) => [id, status]));

for (const provider of ['virtualbox', 'libvirt']) {
  test.serial(`${provider}: a machine is made, left alone, halted, snapshotted and removed`, async (t) => {
    const { outcome, asked, said, dir } = await replay(t, `${provider}-life`);
    t.deepEqual(outcome.states, ['missing', 'running', 'running', 'stopped', 'stopped', 'missing']);
    t.is(asked.filter((command) => command.startsWith('vagrant up')).length, 1);
    t.regex(
      said.join(),
      /^Downloading debian-13-generic-amd64\.qcow2, once for all labs: 1 MiB, which will take about/,
    );
    t.false(outcome.doctor.some(({ status }) => status === 'fail'));
    if (!isWindows) t.is((await stat(join(dir, 'nodes/cp1/seed.iso'))).mode & 0o077, 0, 'the seed holds the host key');
  });
}

test.serial('libvirt: a lab has its own management network, and goes online without a reboot', async (t) => {
  const { asked, dir } = await replay(t, 'libvirt-life');
  t.regex(await readFile(join(dir, 'Vagrantfile'), 'utf8'), /management_network_address = "192.168.128.0\/24"/);
  const changes = asked.flatMap(
    (line) => / (net-(?:define|start|destroy|undefine)|update-device) /.exec(line)?.[1] ?? [],
  );
  t.deepEqual(changes, [
    ...['net-define', 'net-define', 'net-start'],
    ...['update-device', 'net-destroy', 'net-define', 'net-start', 'update-device'],
    ...['net-destroy', 'net-undefine'],
  ]);
});

test.serial('without hardware virtualization libvirt warns, and emulates', async (t) => {
  const { outcome, dir } = await replay(t, 'libvirt-life');
  t.is(statuses(outcome.doctor).virtualization, 'warn');
  t.regex(await readFile(join(dir, 'Vagrantfile'), 'utf8'), /lv\.driver = "qemu"/);
});

test.serial('a boot that stops responding is retried once, and each console log is kept', async (t) => {
  const consoles = ['first console\n', 'Begin: Loading essential drivers ...\n'];
  const nextConsole = () => (consoles.length > 1 ? consoles.shift() : consoles[0]);
  const read = async (file) => (file.endsWith('.log') ? nextConsole() : undefined);
  const { outcome, said, dir, asked } = await replay(t, 'virtualbox-hung', { read });
  t.deepEqual(
    asked.flatMap((command) => /^vagrant (up|destroy --force) cp1/.exec(command)?.[1] ?? []),
    ['up', 'destroy --force', 'up'],
  );
  t.like(outcome, { exitCode: 1, message: 'cp1 stopped responding during boot, twice.' });
  t.is(outcome.advice[0], 'Begin: Loading essential drivers ...');
  t.is(await readFile(/console log is in (.+)\.$/.exec(said[0])[1], 'utf8'), 'first console\n');
  t.is((await readdir(join(dir, 'nodes/cp1'))).filter((name) => name.startsWith('hung-')).length, 2);
});

test.serial("destroy finds a machine by name when Vagrant's records are gone", async (t) => {
  const { outcome } = await replay(t, 'virtualbox-no-driver');
  t.like(outcome.first, { id: 'ended-at-start', exitCode: 3 });
  t.like(outcome.withoutRecords, { id: 'machine-forgotten' });
  t.deepEqual(outcome.left, { cp1: 'missing' });
});

test.serial('doctor reports that Vagrant will refuse a newer VirtualBox', async (t) => {
  const { outcome } = await replay(t, 'virtualbox-too-new');
  t.is(statuses(outcome.doctor)['versions-fit'], 'fail');
  t.like(outcome.failure, { id: 'vagrant-too-old', exitCode: 3 });
});

test.serial('a known error shows the cause, the fix, the command and the matching line', async (t) => {
  const { outcome } = await replay(t, 'virtualbox-port-taken');
  t.is(outcome.message, 'A port that the lab forwards is already in use by another program.');
  t.regex(
    outcome.advice.join('\n'),
    /^Stop that program.*\nThis command failed: vagrant up cp1 .*\n.*ForwardPortCollision/,
  );
});

test.serial('an invalid disk, an invalid box or a missing box is refused before any machine is created', async (t) => {
  const { outcome, asked } = await replay(t, 'virtualbox-bad-boxes');
  t.is(outcome['junk.qcow2'].id, 'unreadable-image');
  t.is(outcome['junk.box'].id, 'broken-box');
  t.is(outcome.absent.message, 'Vagrant has no box named bento/ubuntu-24.04 for virtualbox.');
  t.false(asked.some((command) => command.startsWith('vagrant up')));
});

test.serial('on arm64 the box has EFI and VirtioSCSI, with options that VBoxManage accepted', async (t) => {
  const commands = (await replay(t, 'virtualbox-arm64')).asked.join('\n');
  t.regex(commands, /createvm .*Ubuntu_arm64 --platform-architecture arm/);
  t.regex(commands, /modifyvm .*--firmware efi/);
  t.regex(commands, /storagectl .*--add virtio/);
});

test.serial("doctor reports that libvirt's daemon is stopped", async (t) => {
  const { outcome } = await replay(t, 'libvirt-stopped');
  t.like(outcome.at(-1), { status: 'fail', detail: "libvirt's daemon is not running." });
});
