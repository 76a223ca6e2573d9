// A tool that fails, or does not do what it was told, must not count as a success.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { parseLabFile } from '../../../../dist/config/labfile/index.js';
import { planLab } from '../../../../dist/config/plan/index.js';
import { libvirtOn } from '../../../../dist/machines/providers/libvirt/index.js';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { writeAtomic } from '../../../../dist/util/files.js';
import { silentProgress } from '../../../../dist/util/progress.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { hostAnswering } from './recording.js';

process.env.LAB_PATIENCE = '0.01';

const ONE_VM = { 'list vms': '"demo_cp1" {0a}', showvminfo: 'VMState="running"' };

async function labOn(provider, text = 'workers: 0', ...marks) {
  const dir = temporaryFolder();
  for (const mark of [`.on-${provider}`, ...marks]) await writeAtomic(join(dir, mark), '');
  const { plan } = planLab(parseLabFile(text, 'demo.yaml'), { provider, id: 'demo' });
  return { id: 'demo', dir, plan, forwards: [], keys: { client: { file: 'key' } }, timeoutScale: 1, offline: false };
}

test('a VM that never powers off fails halt, powerOff and destroy', async (t) => {
  const provider = virtualboxOn(hostAnswering(ONE_VM));
  for (const action of ['halt', 'powerOff', 'destroy']) {
    const error = await t.throwsAsync(provider[action](await labOn('virtualbox'), silentProgress));
    t.regex(error.message, /did not power off demo_cp1 .*"running"/);
    t.regex(error.advice[0], /startvm demo_cp1 --type emergencystop/);
  }
});

test('a VM that powers itself off at the same moment is not a failure', async (t) => {
  const showvminfo = ['running', 'running', 'poweroff'].map((state) => `VMState="${state}"`);
  const controlvm = new Error("VBoxManage: error: Machine 'demo_cp1' is not currently running.");
  const provider = virtualboxOn(hostAnswering({ ...ONE_VM, showvminfo, controlvm }));
  await t.notThrowsAsync(provider.powerOff(await labOn('virtualbox')));
});

test('a VM without a state does not count as stopped', async (t) => {
  const provider = virtualboxOn(hostAnswering({ ...ONE_VM, showvminfo: '' }));
  await t.throwsAsync(provider.status(await labOn('virtualbox')), { message: /does not report the state/ });
});

test('a NAT network that stays fails destroy, and one that is gone does not', async (t) => {
  const lab = await labOn('virtualbox', '', '.has-nat-network');
  const destroy = (text) => virtualboxOn(hostAnswering({ natnetwork: new Error(text) })).destroy(lab, silentProgress);
  await t.notThrowsAsync(destroy('VBoxManage: error: NATNetwork server does not exist'));
  await t.throwsAsync(destroy('VBoxManage: error: Failed to remove nat network'));
});

test('a removed node goes even when Vagrant has no record of it', async (t) => {
  const host = hostAnswering({
    '--name --all': 'demo_w1\ndemo_w10',
    'pool-list': 'default',
    'vol-list': 'demo_w1.img\ndemo_w1_seed.iso\ndemo_w10.img',
  });
  await libvirtOn(host).remove(await labOn('libvirt'), ['w1']);
  const removed = host.asked.flatMap((line) => /(?:undefine|vol-delete) (\S+)/.exec(line)?.[1] ?? []);
  t.deepEqual(removed, ['demo_w1', 'demo_w1.img', 'demo_w1_seed.iso']);
});

test("destroy starts a stopped pool to delete the lab's disks", async (t) => {
  const host = hostAnswering({ 'pool-list --all': 'default', 'vol-list': 'demo_cp1.img' });
  await libvirtOn(host).destroy(await labOn('libvirt'), silentProgress);
  t.regex(host.asked.join('\n'), /pool-start default\n.*vol-delete demo_cp1.img/s);
});

test('a stopped libvirt is named as the cause, with its fix', async (t) => {
  const virsh = new Error("error: Failed to connect socket to '/var/run/libvirt/libvirt-sock': No such file");
  const error = await t.throwsAsync(libvirtOn(hostAnswering({ virsh })).status(await labOn('libvirt')));
  t.like(error, { exitCode: 3, message: "libvirt's daemon is not running." });
});

test('doctor does not call a broken tool missing', async (t) => {
  const host = hostAnswering({
    vagrant: new Error('libruby.so is missing'),
    VBoxManage: new Error('VBoxRT.so is missing'),
  });
  const [vagrant, virtualbox] = await virtualboxOn(host).doctor();
  t.regex(vagrant.detail, /failed: libruby.so is missing/);
  t.regex(virtualbox.detail, /failed: VBoxRT.so is missing/);
});

const BOOTED = '.vagrant/machines/cp1/virtualbox/lab_booted';

test('under Hyper-V a boot gets four times as long', async (t) => {
  const lab = await labOn('virtualbox', 'workers: 0', BOOTED);
  await virtualboxOn(hostAnswering(ONE_VM, { isUnderHyperV: async () => true })).start(lab, silentProgress);
  t.regex(await readFile(join(lab.dir, 'Vagrantfile'), 'utf8'), /boot_timeout = 1200$/m);
});

test('up says so when a running machine cannot go online, as up to VirtualBox 7.0', async (t) => {
  const saidOn = async (version) => {
    const [lab, said] = [await labOn('virtualbox', 'workers: 0', BOOTED), []];
    const provider = virtualboxOn(hostAnswering({ ...ONE_VM, '--version': version }));
    for (const offline of [false, true, false]) {
      await provider.start({ ...lab, offline }, { ...silentProgress, say: (line) => said.push(line) });
    }
    return said;
  };
  t.deepEqual(await saidOn('7.0.16r1'), [
    'demo was started offline. To bring it online, run `lab halt` and then `lab up`.',
  ]);
  t.deepEqual(await saidOn('7.1.4r1'), []);
});

test('a missing box is reported before the lab is created', async (t) => {
  const { plan } = await labOn('virtualbox', 'box: {name: bento/debian-13}');
  const check = (listed) => virtualboxOn(hostAnswering({ 'box list': listed })).checkImage(plan, true, silentProgress);
  await t.throwsAsync(check(''), { message: /no box named bento/ });
  await t.notThrowsAsync(check('1,,box-name,bento/debian-13\n1,,box-provider,virtualbox'));
});
