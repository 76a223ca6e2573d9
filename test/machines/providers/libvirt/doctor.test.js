import test from 'ava';
import { parseLabFile } from '../../../../dist/config/labfile/index.js';
import { planLab } from '../../../../dist/config/plan/index.js';
import { libvirtOn } from '../../../../dist/machines/providers/libvirt/index.js';
import { hostAnswering } from '../vagrant/recording.js';

const { plan } = planLab(parseLabFile('', 'demo.yaml'), { provider: 'libvirt' });
const USUAL = {
  'vagrant --version': 'Vagrant 2.4.9',
  'plugin list': '17,vagrant-libvirt,plugin-version,0.12.2%!(VAGRANT_COMMA) global',
  capabilities: "<domain type='qemu'/><domain type='kvm'/>",
  'ip -4 route': '192.168.121.0/24 dev virbr1 proto kernel',
};

const checksOf = (printed, changes) =>
  libvirtOn(hostAnswering({ ...USUAL, ...printed }, { canVirtualize: async () => true, ...changes })).doctor(plan);

async function troubles(printed, changes) {
  const checks = await checksOf(printed, changes);
  return checks.filter(({ status }) => status !== 'pass').map(({ id, status }) => `${id} ${status}`);
}

test("a correct host passes, even with another lab's management network", async (t) => {
  t.deepEqual(await troubles({}), []);
});

test('KVM counts only where both libvirt and the processor offer it', async (t) => {
  t.deepEqual(await troubles({ capabilities: "<domain type='qemu'/>" }), ['virtualization warn']);
  t.deepEqual(await troubles({}, { canVirtualize: async () => false }), ['virtualization warn']);
});

test('the plugin must be installed, and support snapshots', async (t) => {
  t.deepEqual(await troubles({ 'plugin list': '' }), ['vagrant-libvirt fail']);
  t.deepEqual(await troubles({ 'plugin list': '17,vagrant-libvirt,plugin-version,0.7.0' }), ['vagrant-libvirt fail']);
});

test('the advice names what the plugin is built with, and where Ubuntu gets Vagrant', async (t) => {
  const fixOf = async (id, ...host) => (await checksOf(...host)).find((check) => check.id === id).fix;
  t.regex(await fixOf('vagrant-libvirt', { 'plugin list': '' }), /build-essential pkg-config libvirt-dev/);
  t.regex(await fixOf('vagrant', {}, { run: async () => undefined }), /Ubuntu 24.04 has no vagrant package/);
  t.regex(await fixOf('vagrant-libvirt', { 'plugin list': new Error('PluginLoadError') }), /plugin expunge/);
});

test("an existing lab's management network is compared with the host's routes, and a new lab avoids them", async (t) => {
  const made = { '--name --all': 'demo_cp1' };
  t.deepEqual(await troubles({ ...made, 'ip -4 route': '192.168.121.0/24 dev wlan0' }), ['management-network fail']);
  t.deepEqual(await troubles({ ...made, 'ip -4 route': '192.168.0.0/16 dev tun0' }), ['management-network warn']);
  t.deepEqual(await troubles({ 'ip -4 route': '192.168.121.0/24 dev wlan0' }), []);
});

test('other systems are refused', async (t) => {
  t.deepEqual(await troubles({}, { platform: 'darwin' }), ['libvirt fail']);
  t.deepEqual(await troubles({}, { arch: () => 'arm64' }), ['libvirt fail']);
});
