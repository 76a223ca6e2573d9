import { readFileSync } from 'node:fs';
import test from 'ava';
import { parseLabFile } from '../../../../dist/config/labfile/index.js';
import { planLab } from '../../../../dist/config/plan/index.js';
import { libvirtOn } from '../../../../dist/machines/providers/libvirt/index.js';
import { startManagementNetwork } from '../../../../dist/machines/providers/libvirt/management.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { hostWith } from '../vagrant/recording.js';

process.env.LAB_CACHE = temporaryFolder();

const planOf = (id, text = '', nat = undefined) =>
  planLab(parseLabFile(text, 'demo.yaml'), { provider: 'libvirt', id, nat }).plan;

/** A libvirt that only keeps network definitions, by name. */
function libvirtWith(networks, routes = '') {
  const answers = {
    'net-list': (option) => (option === '--all' ? Object.keys(networks).join('\n') : ''),
    'net-dumpxml': (name) => networks[name],
    'net-define'(file) {
      const xml = readFileSync(file, 'utf8').replaceAll('"', "'");
      networks[/<name>(.+)<\/name>/.exec(xml)[1]] = xml;
    },
  };
  return hostWith({
    async run([program, , , , command, argument]) {
      return { ok: true, stdout: program === 'ip' ? routes : (answers[command]?.(argument) ?? ''), stderr: '' };
    },
  });
}

const reserve = (host, id, text) => libvirtOn(host).chooseNat({ id, dir: temporaryFolder() }, planOf(id, text));
const rangeOn = async (host, text) => (await reserve(host, 'demo', text)).range;

test.serial('seats that are made at the same time get different ranges', async (t) => {
  const host = libvirtWith({});
  const nats = await Promise.all(['seat-1', 'seat-2', 'seat-3'].map((id) => reserve(host, id)));
  t.deepEqual(nats.map(({ resolver }) => resolver).sort(), ['192.168.128.1', '192.168.129.1', '192.168.130.1']);
});

test.serial('a lab whose creation was interrupted takes its own range again', async (t) => {
  const host = libvirtWith({});
  t.is(await rangeOn(host), await rangeOn(host));
});

test.serial("the range avoids stopped networks, the host's routes, and the lab's ranges and resolvers", async (t) => {
  t.is(await rangeOn(libvirtWith({ other: "<ip address='192.168.128.1' prefix='23'>" })), '192.168.130.0/24');
  t.is(await rangeOn(libvirtWith({}, '192.168.0.0/16 dev tun0')), '172.29.0.0/24');
  t.is(await rangeOn(libvirtWith({}), 'network: {pods: 192.168.128.0/18}'), '192.168.192.0/24');
  t.is(await rangeOn(libvirtWith({}), 'network: {dns: [192.168.128.53]}'), '192.168.129.0/24');
});

test.serial("a VPN that claims all private ranges leaves room, but not in the Wi-Fi's range", async (t) => {
  const routes = '192.168.0.0/16 dev tun0\n172.16.0.0/12 dev tun0\n192.168.128.0/24 dev wlan0';
  t.is(await rangeOn(libvirtWith({}, routes)), '192.168.129.0/24');
});

test.serial('an offline network forwards neither packets nor DNS, and an online one does both', async (t) => {
  const networks = {};
  const host = libvirtWith(networks);
  const machines = { id: 'demo', dir: temporaryFolder(), plan: planOf('demo', '', await reserve(host, 'demo')) };
  await startManagementNetwork(host, { ...machines, offline: true });
  t.notRegex(networks.demo_management, /<forward/);
  t.regex(networks.demo_management, /<dns enable='no'/);
  await startManagementNetwork(host, { ...machines, offline: false });
  t.regex(networks.demo_management, /<forward mode='nat'/);
  t.notRegex(networks.demo_management, /<dns /);
});

test('a lab that stored no range stays on the shared network, which lab leaves alone', async (t) => {
  const host = hostWith({ run: () => t.fail('a tool was run') });
  await t.notThrowsAsync(startManagementNetwork(host, { id: 'demo', plan: planOf('demo'), offline: true }));
});
