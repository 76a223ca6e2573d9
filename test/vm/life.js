// What a lab goes through, whichever VM provider it is on.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { unless } from '../helpers/host.js';
import {
  addPackagesToCache,
  assertClockRight,
  assertCloudInitClean,
  assertConfigured,
  BIN,
  hasImported,
  lab,
  listeners,
  nodeFacts,
  oneNodeLab,
  onNode,
} from './lab.js';
import { noPackages } from './rig/packages.js';

export function testFirstBoot(provider, networkUp = 'DHCPv4 address') {
  test("up downloads the vendor's image, and boots a node with two NICs and a grown root", async (t) => {
    const { stderr } = await lab('up', await oneNodeLab(provider), '--provider', provider, '--machines-only');
    t.regex(stderr, /Downloading debian-13-generic-amd64\.qcow2.*: \d+ MiB, which will take about/);
    assertConfigured(t, await nodeFacts(provider));
    await assertCloudInitClean(t, provider);
  });

  test('nothing listens beyond loopback', async (t) => {
    const addresses = await listeners();
    // SSH and the API.
    t.is(addresses.filter((address) => address.startsWith('127.0.0.1:')).length, addresses.length);
    t.true(addresses.length >= 2);
  });

  test('an offline node has its rules before its network comes up for the first time', async (t) => {
    const journal = await onNode(
      provider,
      `sudo journalctl -b -o short-unix -u systemd-networkd | grep -m1 "${networkUp}"`,
    );
    const rulesSet = await onNode(
      provider,
      'sudo stat -c %.3Y /var/lib/cloud/instance/sem/bootper.lab_offline.instance',
    );
    t.true(Number.parseFloat(rulesSet) < Number.parseFloat(journal), `${rulesSet}, ${journal}`);
    t.regex(await onNode(provider, 'ip rule'), /dport 53 unreachable/);
  });
}

export function testVagrantProject(provider) {
  test('offline, a node finds no way out, and online it does', async (t) => {
    // The kernel is asked for a route, and no packet is sent.
    const wayOut = () => onNode(provider, 'ip route get 192.0.2.1 2>&1 || true');
    t.regex(await wayOut(), /unreachable/);
    await lab('up', provider, '--machines-only', '--no-offline');
    t.regex(await wayOut(), /^192\.0\.2\.1 via /);
    await lab('up', provider, '--machines-only');
    t.regex(await wayOut(), /unreachable/);
  });

  test("the lab's folder is an ordinary Vagrant project", async (t) => {
    const vagrant = execa({ cwd: join(process.env.LAB_HOME, 'labs', provider), stdin: 'ignore' });
    t.regex((await vagrant`vagrant status`).stdout, new RegExp(`cp1 +running \\(${provider}\\)`));
    t.is((await vagrant`vagrant ssh cp1 --no-tty -c ${'uname -n'}`).stdout, 'cp1');
  });

  test('`diagnose --vagrant` reads the machines of such a project', async (t) => {
    const [folder, saved] = [join(process.env.LAB_HOME, 'labs', provider), join(process.env.RIG_DIR, 'facts.json')];
    // It finds no cluster there, and says so with its status.
    await t.throwsAsync(
      execa('env', ['LAB_PATIENCE=10', process.execPath, BIN, 'diagnose', '--vagrant', folder, '--save', saved]),
    );
    t.regex(JSON.stringify(JSON.parse(await readFile(saved, 'utf8')).machines), /192\.168\.56\.11/);
  });
}

export function testSnapshots(provider) {
  const up = () => lab('up', provider, '--machines-only');

  test('a paused node keeps its memory, and gets the time when it resumes', async (t) => {
    const { bootId } = await nodeFacts(provider);
    await onNode(provider, 'sudo date -s "-1 hour"');
    await lab('pause', provider);
    t.regex((await lab('status', provider)).stdout, /cp1 .*paused/);
    await t.throwsAsync(onNode(provider, 'true'), { message: /is paused/ });
    await lab('resume', provider);
    t.like(await nodeFacts(provider), { bootId });
    await assertClockRight(t, provider);
  });

  test('halt and up keep the disk and the settings', async (t) => {
    const before = await nodeFacts(provider);
    await onNode(provider, 'echo saved >note');
    await lab('halt', provider);
    t.regex((await lab('status', provider)).stdout, /cp1 .*stopped/);
    await lab('snapshot', 'save', 'a good moment', '--lab', provider);
    await up();
    const after = await nodeFacts(provider);
    t.not(after.bootId, before.bootId);
    assertConfigured(t, after);
    t.is(await onNode(provider, 'cat note'), 'saved');
    await assertCloudInitClean(t, provider);
  });

  test('a snapshot undoes what came after it', async (t) => {
    await onNode(provider, 'echo changed >note');
    await lab('snapshot', 'restore', 'a good moment', '--lab', provider);
    t.is(await onNode(provider, 'cat note'), 'saved');
  });
}

export function testMemorySnapshots(provider) {
  test('a snapshot of a running lab holds its memory, and a restore boots nothing', async (t) => {
    const { bootId } = await nodeFacts(provider);
    await onNode(provider, 'echo saved | tee note >/dev/shm/note');
    await lab('snapshot', 'save', 'running', '--lab', provider);
    await onNode(provider, 'echo changed | tee note >/dev/shm/note');
    await lab('snapshot', 'restore', 'running', '--lab', provider);
    t.is(await onNode(provider, 'cat /dev/shm/note'), 'saved');
    t.like(await nodeFacts(provider), { bootId });
    await assertClockRight(t, provider);
  });
}

// Ethernet, IP, and TCP with timestamps.
const HEADER_BYTES = 66;

export function testBundleDisk(provider) {
  for (const [title, imports] of [
    ['the first node gets Kubernetes', true],
    ['a later node also gets the unpacked images', false],
  ]) {
    unless(test, noPackages)(`${title} from a disk, and not over SSH`, async (t) => {
      await addPackagesToCache();
      t.teardown(() => lab('destroy', 'bare', '--yes'));
      await lab('up', await oneNodeLab('bare', 'bare: true\n'), '--provider', provider);
      t.regex(
        await onNode('bare', 'kubeadm version -o short; sudo ctr -n k8s.io images list -q'),
        /^v1\..*kube-apiserver/s,
      );
      t.is(await hasImported('bare'), imports);
      const counters = `cat /sys/class/net/${(await nodeFacts('bare')).defaultNic}/statistics/rx_{bytes,packets}`;
      const [bytes, packets] = (await onNode('bare', counters)).split('\n');
      // The first node sends its images to the host, which acknowledges every packet. So its headers do not count.
      const received = bytes - (imports ? packets * HEADER_BYTES : 0);
      t.log(`${bytes} bytes in ${packets} packets`);
      t.true(received < 5 * 2 ** 20, `the node has received ${received} bytes`);
    });
  }
}
