import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { waitUntil } from '../../dist/util/wait.js';
import {
  assertConfigured,
  becomeOrdinaryUser,
  lab,
  labProcesses,
  labWith,
  listeners,
  nodeFacts,
  onNode,
  serialLog,
} from './lab.js';
import { testFirstBoot, testMemorySnapshots, testSnapshots } from './life.js';

await becomeOrdinaryUser('qemu');

const up = (...flags) => lab('up', 'qemu', '--machines-only', ...flags);
const processLike = async (pattern) => (await labProcesses('qemu')).find(({ line }) => pattern.test(line));

async function kill(pattern) {
  process.kill((await processLike(pattern)).pid, 'SIGKILL');
  await waitUntil(async () => !(await processLike(pattern)), { seconds: 30 });
}

/** The guest's own rules allow this address, so only QEMU can block it. It leads to the vendor's site, on loopback. */
function askHost() {
  const { port } = new URL(process.env.LAB_MIRRORS.split(/[=,]/)[1]);
  return onNode('qemu', `curl -s -m 60 -o /dev/null -w '%{http_code}' http://10.0.2.2:${port}/ || echo " $?"`);
}

testFirstBoot('qemu', 'enp0s3: Gained carrier');

test("the NICs have VirtualBox's names and its NAT address", async (t) => {
  t.like(await nodeFacts('qemu'), { defaultNic: 'enp0s3', clusterNic: 'enp0s8' });
  t.regex(await onNode('qemu', 'ip -4 address show enp0s3'), /inet 10\.0\.2\.15\/24/);
});

test('offline, QEMU refuses what the guest sends', async (t) => {
  t.is(await askHost(), '000 7');
});

test('up replaces a switch that was killed, and the machine keeps running', async (t) => {
  const { bootId } = await nodeFacts('qemu');
  await kill(/switch\.js/);
  await up();
  t.truthy(await processLike(/switch\.js/));
  t.like(await nodeFacts('qemu'), { bootId });
});

testSnapshots('qemu');
testMemorySnapshots('qemu');

test('after a loss of power and an up that was killed, up continues with the same disk, now online', async (t) => {
  await onNode('qemu', 'echo kept >note; sync');
  await kill(/switch\.js/);
  await kill(/qemu-system/);
  t.regex((await lab('status', 'qemu')).stdout, /cp1 .*stopped/);

  const killed = labWith({ reject: false }, 'up', 'qemu', '--machines-only', '--no-offline');
  const qemu = await waitUntil(() => processLike(/qemu-system/), { seconds: 60 });
  killed.kill('SIGKILL');
  await killed;
  await up('--no-offline');
  t.is((await processLike(/qemu-system/)).pid, qemu.pid);
  t.is(await onNode('qemu', 'cat note'), 'kept');
  assertConfigured(t, await nodeFacts('qemu'));
});

test("online, the node reaches the host's network and its resolver", async (t) => {
  t.is(await askHost(), '404');
  t.regex(await onNode('qemu', 'resolvectl query nothing.example.org 2>&1 || true'), /not found/);
});

test('node stop shuts the guest down, and leaves no process', async (t) => {
  await lab('node', 'stop', 'cp1', '--lab', 'qemu');
  t.regex(await serialLog('qemu'), /reboot: Power down/);
  t.true(await waitUntil(async () => (await labProcesses('qemu')).length === 0, { seconds: 30 }));
});

test('destroy finds the machine of a killed command, and leaves nothing', async (t) => {
  const killed = labWith({ reject: false }, 'node', 'start', 'cp1', '--lab', 'qemu');
  t.truthy(await waitUntil(() => processLike(/switch\.js/), { seconds: 60 }));
  killed.kill('SIGKILL');
  await lab('destroy', 'qemu', '--yes');
  t.deepEqual(await labProcesses('qemu'), []);
  t.false((await readdir(join(process.env.LAB_HOME, 'labs'))).includes('qemu'));
  t.deepEqual(await listeners(), []);
});
