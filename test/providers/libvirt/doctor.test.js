import test from 'ava';
import { libvirtOn } from '../../../dist/providers/libvirt/index.js';
import { hostWith } from '../vagrant/recording.js';

const USUAL = {
  'vagrant --version': 'Vagrant 2.4.9',
  'plugin list': '17,vagrant-libvirt,plugin-version,0.12.2%!(VAGRANT_COMMA) global',
  capabilities: "<domain type='qemu'/><domain type='kvm'/>",
  'ip -4 route': '192.168.121.0/24 dev virbr1 proto kernel',
};

async function troubles(printed, changes) {
  const answers = Object.entries({ ...USUAL, ...printed });
  const run = async (command) => {
    const [, stdout = ''] = answers.find(([words]) => command.join(' ').includes(words)) ?? [];
    return { ok: true, stdout, stderr: '' };
  };
  const checks = await libvirtOn(hostWith({ canVirtualize: async () => true, run, ...changes })).doctor();
  return checks.filter(({ status }) => status !== 'pass').map(({ id, status }) => `${id} ${status}`);
}

test("a fit host passes, another lab's management network notwithstanding", async (t) => {
  t.deepEqual(await troubles({}), []);
});

test('KVM counts only where both libvirt and the processor offer it', async (t) => {
  t.deepEqual(await troubles({ capabilities: "<domain type='qemu'/>" }), ['virtualization warn']);
  t.deepEqual(await troubles({}, { canVirtualize: async () => false }), ['virtualization warn']);
});

test('the plugin must be there, and know snapshots', async (t) => {
  t.deepEqual(await troubles({ 'plugin list': '' }), ['vagrant-libvirt fail']);
  t.deepEqual(await troubles({ 'plugin list': '17,vagrant-libvirt,plugin-version,0.7.0' }), ['vagrant-libvirt fail']);
});

test("the management network is held against the host's routes", async (t) => {
  t.deepEqual(await troubles({ 'ip -4 route': '192.168.121.0/24 dev wlan0' }), ['management-network fail']);
  t.deepEqual(await troubles({ 'ip -4 route': '192.168.0.0/16 dev tun0' }), ['management-network warn']);
});

test('other systems are refused', async (t) => {
  t.deepEqual(await troubles({}, { platform: 'darwin' }), ['libvirt fail']);
  t.deepEqual(await troubles({}, { arch: () => 'arm64' }), ['libvirt fail']);
});
