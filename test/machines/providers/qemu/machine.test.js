// The real QEMU, with no guest: its processor never starts, or it has none, or its disk is blank.
import { once } from 'node:events';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { qemuBooter } from '../../../../dist/machines/providers/qemu/boot.js';
import { isListening, openChannel } from '../../../../dist/machines/providers/qemu/channel.js';
import { machineCommand } from '../../../../dist/machines/providers/qemu/command-line.js';
import { createDisk } from '../../../../dist/machines/providers/qemu/disks.js';
import { qemuProvider } from '../../../../dist/machines/providers/qemu/index.js';
import { findEngine, findTool } from '../../../../dist/machines/providers/qemu/installation.js';
import { Machine } from '../../../../dist/machines/providers/qemu/machine.js';
import { chooseSharedNat, connectMachines } from '../../../../dist/machines/providers/qemu/network.js';
import { bootAll } from '../../../../dist/machines/providers/vm/boot.js';
import { thisHost } from '../../../../dist/machines/providers/vm/host.js';
import { silentProgress } from '../../../../dist/util/progress.js';
import { waitUntil } from '../../../../dist/util/wait.js';
import { lacking, unless } from '../../../helpers/host.js';
import { listenOnFreePort, machinesOf, packet } from './stage.js';

const host = { ...thisHost, arch: () => 'amd64', canVirtualize: async () => false };
const provider = qemuProvider(host);
const qemuImg = findTool(host, 'qemu-img');
const noQemu = qemuImg && (await findEngine(host)) ? undefined : 'QEMU is not installed';
const test = unless(ava, noQemu);
const isLinux = process.platform === 'linux';
const linuxTest = unless(ava, noQemu, !isLinux && 'needs Linux');

const paused = (machine) => ({ ...machine, command: [...machine.command, '-S'] });

/** The machine's netdevs, with a socket in place of the guest's cluster NIC. They carry frames only while QEMU runs. */
function withSocketAsNic({ command, ports }) {
  const kept = command.flatMap((word, index) =>
    ['-netdev', '-name'].includes(word) ? [word, command[index + 1]] : [],
  );
  const nic = [
    'stream,id=nic,server=on,addr.type=unix,addr.path=nic.sock',
    ...['nic', 'cluster'].map((netdev) => `hubport,id=hub-${netdev},hubid=1,netdev=${netdev}`),
  ].flatMap((netdev) => ['-netdev', netdev]);
  return { command: [command[0], '-nodefaults', '-display', 'none', '-machine', 'none', ...kept, ...nic], ports };
}

async function newLab(t, yaml, more) {
  const lab = machinesOf(yaml, more);
  await execa`${qemuImg} create -q -f qcow2 ${join(lab.dir, 'base.qcow2')} 1G`;
  t.teardown(() => provider.destroy(lab, silentProgress));
  return lab;
}

async function launch(lab, name, { platform = process.platform, edit = paused, on = host } = {}) {
  const [node, machine] = [lab.plan.nodes.find((one) => one.name === name), new Machine(lab, name)];
  await createDisk(on, lab, node, machine);
  await machine.launch(edit(machineCommand(await findEngine(on), lab, node)), platform);
  return machine;
}

const pidOf = async (machine) => Number(await machine.read('qemu.pid'));

/** Sends the frame until `to` has received the pattern, since QEMU drops frames until it has accepted a connection. */
async function reaches(from, to, frame, pattern) {
  let received = '';
  to.on('data', (data) => {
    received += data.toString('hex');
  });
  const hasArrived = () => {
    from.write(frame);
    return pattern.test(received);
  };
  return waitUntil(hasArrived, { seconds: 60 });
}

// On Windows a bridge stands between lab and QEMU. It runs on Linux too.
for (const platform of isLinux ? ['linux', 'win32'] : [process.platform]) {
  test(`${platform}: a machine is found while it runs, and leaves no port or process`, async (t) => {
    const server = await listenOnFreePort(t);
    const { port } = server.address();
    const lab = await newLab(t, 'network: { decoy: 192.168.57.0/24 }\nworkers: 1', {
      forwards: [{ node: 'cp1', guest: 22, host: port }],
    });
    const taken = await t.throwsAsync(launch(lab, 'cp1', { platform }));
    t.is(taken.message, "Another program uses one of the lab's ports.");
    await once(server.close(), 'close');

    const machine = await launch(lab, 'cp1', { platform });
    await connectMachines(lab);
    t.deepEqual(await provider.status(lab), { cp1: 'running', w1: 'missing' });
    t.is(await machine.runState(), 'prelaunch');
    t.true(await isListening(join(lab.dir, 'switch.sock')));

    await provider.powerOff(lab);
    t.deepEqual(await provider.status(lab), { cp1: 'stopped', w1: 'missing' });
    t.false(await isListening(join(lab.dir, 'switch.sock')));
    await t.throwsAsync(once(connect(port, '127.0.0.1'), 'connect'), { code: 'ECONNREFUSED' });
  });

  linuxTest(`${platform}: frames cross the switch to another node, and to a shared NAT`, async (t) => {
    const yaml = 'network: { mode: shared-nat }';
    const lab = await newLab(t, yaml, { environment: { nat: chooseSharedNat(machinesOf(yaml).plan) } });
    const nicOf = async (node) => {
      const machine = await launch(lab, node, { platform, edit: withSocketAsNic });
      await connectMachines(lab);
      const nic = await waitUntil(() => openChannel(machine.file('nic.sock')), { seconds: 30 });
      t.teardown(() => nic.destroy());
      return nic;
    };
    const [cp1, w1] = await Promise.all(['cp1', 'w1'].map(nicOf));
    const [first, second] = ['020000000001', '020000000002'];
    t.true(await reaches(cp1, w1, packet(second, first, '88b5 cafe'), /88b5cafe/));
    t.true(await reaches(w1, cp1, packet(first, second, '88b5 f00d'), /88b5f00d/));
    // Who has 192.168.56.1? The switch knows the NAT by the start of the MAC address in the answer.
    const arp = packet('ffffffffffff', first, `0806 0001 0800 06 04 0001 ${first} c0a8380b 000000000000 c0a83801`);
    t.true(await reaches(cp1, cp1, arp, /0200000000015255c0a838010806/));
  });

  linuxTest(`${platform}: a QEMU that no longer responds is killed`, async (t) => {
    const lab = await newLab(t);
    const withPidFile = ({ command, ports }) => paused({ command: [...command, '-pidfile', 'qemu.pid'], ports });
    const machine = await launch(lab, 'cp1', { platform, edit: platform === 'win32' ? withPidFile : paused });
    const pid = await pidOf(machine);
    if (platform === 'win32') await rm(machine.file('qemu.pid'));
    process.kill(pid, 'SIGSTOP');
    for (let look = 0; look < 5; look++) t.is((await provider.status(lab)).cp1, 'running');
    await provider.destroy(lab, silentProgress);
    t.is(await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => ''), '');
  });
}

linuxTest('a command reaches a QEMU that is so busy that its queue of connections is full', async (t) => {
  const lab = await newLab(t);
  const machine = await launch(lab, 'cp1', { edit: paused });
  const pid = await pidOf(machine);
  process.kill(pid, 'SIGSTOP');
  for (let look = 0; look < 5; look++) await machine.isRunning();
  const answer = machine.canSaveMemory();
  for (let look = 0; look < 5; look++) await machine.isRunning();
  process.kill(pid, 'SIGCONT');
  t.true(await answer);
});

linuxTest("the bridge gives up if a NIC's port has a second client", async (t) => {
  const lab = await newLab(t);
  // This QEMU connects to the port of its own bridge twice.
  const wrapper = join(lab.dir, 'qemu');
  const second = `-chardev socket,id=second,host=127.0.0.1,port=$(echo "$*" | grep -oP 'addr.port=\\K\\d+')`;
  await writeFile(wrapper, `#!/bin/sh\nexec qemu-system-x86_64 "$@" ${second}\n`, { mode: 0o755 });
  const edit = ({ command, ports }) => paused({ command: command.with(0, wrapper), ports });
  const { advice } = await t.throwsAsync(launch(lab, 'cp1', { platform: 'win32', edit }));
  t.regex(advice.join('\n'), /Another program connected to the port \d+/);
  t.is((await provider.status(lab)).cp1, 'stopped');
});

linuxTest('after a crash the machine is stopped, and a process with its old id is left alone', async (t) => {
  const lab = await newLab(t);
  const machine = await launch(lab, 'cp1');
  process.kill(await pidOf(machine), 'SIGKILL');
  t.true(await waitUntil(async () => (await provider.status(lab)).cp1 === 'stopped', { seconds: 30 }));

  const other = execa({ reject: false })`sleep 600`;
  await writeFile(machine.file('qemu.pid'), `${other.pid}\n`);
  t.is((await provider.status(lab)).cp1, 'stopped');
  await provider.destroy(lab, silentProgress);
  other.kill('SIGINT');
  t.is((await other).signal, 'SIGINT');
  t.is(await (await launch(lab, 'cp1')).runState(), 'prelaunch');
});

linuxTest('a machine whose sockets were deleted is still found and stopped', async (t) => {
  const lab = await newLab(t);
  const machine = await launch(lab, 'cp1');
  await rm(machine.file('qmp.sock'));
  t.is((await provider.status(lab)).cp1, 'running');
  await provider.powerOff(lab);
  t.is((await provider.status(lab)).cp1, 'stopped');
});

test('a snapshot restores the disk, and deleting one twice is no error', async (t) => {
  const lab = await newLab(t);
  const machine = new Machine(lab, 'cp1');
  await createDisk(host, lab, lab.plan.nodes[0], machine);
  const io = (command) => execa({ cwd: machine.folder })`${findTool(host, 'qemu-io')} -c ${command} disk.qcow2`;
  await io('write -P 1 0 512');
  await provider.snapshots.save(lab, 'lab-01');
  await io('write -P 2 0 512');
  await provider.snapshots.restore(lab, 'lab-01');
  await t.notThrowsAsync(io('read -P 1 0 512'));
  await provider.snapshots.delete(lab, 'lab-01');
  await provider.snapshots.delete(lab, 'lab-01');
  await t.throwsAsync(provider.snapshots.restore(lab, 'lab-01'));
});

test('a paused machine saves its memory, which only the next start loads, and only if it fits', async (t) => {
  const lab = await newLab(t, 'workers: 0', { timeoutScale: 0.001 });
  const [machine, [node]] = [await launch(lab, 'cp1', { edit: (command) => command }), lab.plan.nodes];
  await writeFile(machine.file('booted'), '');
  await provider.pause(lab);
  t.deepEqual([await provider.paused(lab), await provider.savesWhilePaused(lab)], [['cp1'], true]);
  await provider.snapshots.save(lab, 'lab-01');
  await provider.resume(lab);
  t.is(await machine.runState(), 'running');

  const events = [];
  const log = (line) =>
    line.includes(' -nodefaults ') && events.push(line.includes('-loadvm lab-01') ? 'load' : 'boot');
  const progress = { ...silentProgress, log, say: (line) => events.push(line) };
  const start = async ({ restores, memoryMiB = node.memoryMiB }) => {
    await provider.powerOff(lab);
    if (restores) await provider.snapshots.restore(lab, 'lab-01');
    await qemuBooter(host, lab, progress).boot({ ...node, memoryMiB }, () => {});
    return events.splice(0);
  };
  t.deepEqual(await start({ restores: true }), ['load']);
  t.deepEqual(await start({ restores: false }), ['boot']);
  const refused = "QEMU cannot load the saved memory of cp1, so it boots from the snapshot's disk.";
  t.deepEqual(await start({ restores: true, memoryMiB: 512 }), ['load', refused, 'boot']);

  await provider.snapshots.delete(lab, 'lab-01');
  await provider.snapshots.delete(lab, 'lab-01');
  await provider.powerOff(lab);
  await t.throwsAsync(provider.snapshots.restore(lab, 'lab-01'));
});

test('a machine that never boots is created again once, and then left off with its logs', async (t) => {
  const server = await listenOnFreePort(t);
  const forwards = [{ node: 'cp1', guest: 22, host: server.address().port }];
  await once(server.close(), 'close');
  // Its disk is blank.
  const lab = await newLab(t, 'workers: 0', { forwards, timeoutScale: 0.001 });
  const job = { machines: lab, booter: qemuBooter(host, lab, silentProgress), progress: silentProgress };
  await t.throwsAsync(bootAll(job, lab.plan.nodes, 0), { message: 'cp1 stopped responding during boot, twice.' });
  t.deepEqual(await provider.status(lab), { cp1: 'stopped' });
  const files = await readdir(join(lab.dir, 'nodes/cp1'));
  t.is(files.filter((name) => /^(hung-|interrupted)/.test(name)).length, 3);
});

test("QEMU accepts Flatcar's Ignition file", async (t) => {
  const machine = await launch(await newLab(t, 'os: flatcar'), 'cp1');
  t.is(await machine.runState(), 'prelaunch');
});

unless(
  ava,
  noQemu,
  lacking('qemu-system-aarch64'),
)('QEMU accepts an arm64 machine with its firmware', async (t) => {
  const machine = await launch(await newLab(t), 'cp1', { on: { ...host, arch: () => 'arm64' } });
  t.is(await machine.runState(), 'prelaunch');
});
