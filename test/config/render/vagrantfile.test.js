import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import anyTest from 'ava';
import { execa } from 'execa';
import { parseLabFile } from '../../../dist/config/labfile/index.js';
import { planLab } from '../../../dist/config/plan/index.js';
import { renderVagrantfile } from '../../../dist/config/render/vagrantfile.js';
import { natNetworkCommand } from '../../../dist/config/virtualbox-recipe.js';
import { writeAtomic } from '../../../dist/util/files.js';
import { findProgram } from '../../../dist/util/programs.js';

const test = findProgram('ruby') ? anyTest : (title, body) => anyTest.skip(`${title} (needs ruby)`, body);

const LAUNCH = {
  forwards: [
    { node: 'cp1', guest: 22, host: 40022 },
    { node: 'cp1', guest: 6443, host: 46443 },
    { node: 'w1', guest: 22, host: 40023 },
  ],
  keyFile: '/lab/key',
  timeoutScale: 1,
};

/** What Ruby makes of the Vagrantfile: `all(path)` gives the arguments of each call, `one(path)` the only value. */
async function evaluate(t, text, provider, launch, { nat, files = [] } = {}) {
  const { plan } = planLab(parseLabFile(text, 'demo.yaml'), { provider, id: 'demo-a1b2c3', nat });
  const folder = await mkdtemp(join(tmpdir(), 'lab vagrantfile é '));
  t.teardown(() => rm(folder, { recursive: true }));
  for (const file of files) await writeAtomic(join(folder, file), '');
  await writeAtomic(join(folder, 'Vagrantfile'), renderVagrantfile(plan, launch));
  const evaluator = join(import.meta.dirname, 'evaluate-vagrantfile.rb');
  const settings = JSON.parse((await execa({ cwd: folder })`ruby -Eutf-8 ${evaluator} Vagrantfile`).stdout);
  const all = (path) => settings.filter(([found]) => found === path).map(([, args]) => args);
  const networks = (node, kind) =>
    all(`/${node}.vm.network`).flatMap(([type, options]) => (type === kind ? options : []));
  return { plan, folder, all, networks, one: (path) => all(path)[0]?.[0] };
}

test("a Windows path and the user's text stay text", async (t) => {
  const keyFile = String.raw`C:\Users\Zoë O'Neil\#{exit}\new "lab"\#$0\key`;
  const name = '"; exit # #{exit} #@x';
  t.is((await evaluate(t, '', 'virtualbox', { ...LAUNCH, keyFile })).one('.ssh.private_key_path='), keyFile);
  t.is((await evaluate(t, `box: {name: '${name}'}`, 'virtualbox')).one('.vm.box='), name);
});

test('each VirtualBox node has its MAC addresses, a console log and its own seed', async (t) => {
  const { plan, folder, all } = await evaluate(t, '', 'virtualbox', LAUNCH);
  for (const { name, macs } of plan.nodes) {
    const words = all(`/${name}/virtualbox.customize`).flat(2);
    const after = (option, distance = 1) => words[words.indexOf(option) + distance];
    t.is(after('--macaddress1'), macs.nat.replaceAll(':', ''));
    t.is(after('--macaddress2'), macs.cluster.replaceAll(':', ''));
    t.true(after('--uartmode1', 2).endsWith(join(folder, 'nodes', name, 'serial.log')));
    t.true(after('--medium').endsWith(join(folder, 'nodes', name, 'seed.iso')));
  }
});

test("ports are bound to loopback, and SSH takes the place of Vagrant's own rule", async (t) => {
  const { networks } = await evaluate(t, '', 'virtualbox', LAUNCH);
  t.deepEqual(networks('cp1', 'forwarded_port'), [
    { id: 'ssh', guest: 22, host: 40022, host_ip: '127.0.0.1', auto_correct: false },
    { id: 'tcp46443', guest: 6443, host: 46443, host_ip: '127.0.0.1', auto_correct: false },
  ]);
});

test("in a manual Vagrantfile, the API and the lab's ports are forwarded to ports that need no root", async (t) => {
  const { networks } = await evaluate(t, 'ports: [{guest: 80}, {guest: 30080, host: 8888}]', 'libvirt');
  t.deepEqual(
    networks('cp1', 'forwarded_port').map(({ host, host_ip }) => `${host_ip}:${host}`),
    ['127.0.0.1:6443', '127.0.0.1:8080', '127.0.0.1:8888'],
  );
});

test("the cluster network is the lab's own, unless it is host-only", async (t) => {
  const network = async (text, provider) => (await evaluate(t, text, provider)).networks('w1', 'private_network')[0];
  const hostOnly = 'network: {mode: host-only, nodes: 192.168.57.0/25}';
  t.like(await network('', 'virtualbox'), { virtualbox__intnet: 'demo-a1b2c3', auto_config: false });
  t.deepEqual(await network(hostOnly, 'virtualbox'), {
    ip: '192.168.57.21',
    netmask: '255.255.255.128',
    auto_config: false,
  });
  t.like(await network('', 'libvirt'), { libvirt__network_name: 'demo-a1b2c3', libvirt__forward_mode: 'veryisolated' });
  t.like(await network(hostOnly, 'libvirt'), { libvirt__forward_mode: 'none', libvirt__dhcp_enabled: false });
});

test('a decoy is a network of its own, in the slot that the cluster leaves', async (t) => {
  const yaml = 'network: {decoy: 192.168.57.0/24, clusterNic: 3, mode: host-only}';
  const { networks } = await evaluate(t, yaml, 'virtualbox');
  t.deepEqual(
    networks('w1', 'private_network').map(({ ip, virtualbox__intnet }) => [ip, virtualbox__intnet]),
    [
      ['192.168.57.21', 'demo-a1b2c3_decoy'],
      ['192.168.56.21', undefined],
    ],
  );
});

test('under a shared NAT, the one NIC is on that network, which forwards SSH', async (t) => {
  const { plan, all, one, networks } = await evaluate(
    t,
    'network: {mode: shared-nat, nodes: 10.0.2.0/24}',
    'virtualbox',
    LAUNCH,
  );
  t.deepEqual(networks('w1', 'private_network'), []);
  t.is(one('/w1.ssh.port='), 40023);
  t.regex(all('/w1/virtualbox.customize').flat(2).join(' '), /--nic1 natnetwork --nat-network1 demo-a1b2c3/);
  t.is(natNetworkCommand(plan, LAUNCH.forwards).at(-1), 'tcp40023:tcp:[127.0.0.1]:40023:[10.0.2.21]:22');
});

test('a slow host gets longer timeouts', async (t) => {
  t.is((await evaluate(t, '', 'virtualbox', { ...LAUNCH, timeoutScale: 4 })).one('.vm.boot_timeout='), 1200);
});

test('a box keeps its own login, and is set up by a script', async (t) => {
  const { all, one } = await evaluate(t, 'box: {name: bento/debian-13}', 'virtualbox', LAUNCH);
  t.deepEqual([one('.ssh.username='), one('.ssh.private_key_path=')], [undefined, undefined]);
  t.deepEqual(all('/w2.vm.provision'), [['shell', { path: 'nodes/w2/setup.sh' }]]);
  t.false(all('/w2/virtualbox.customize').flat(2).includes('storageattach'));
});

test('on libvirt, Flatcar reads its Ignition file from the pool', async (t) => {
  const launch = { ...LAUNCH, libvirt: { driver: 'kvm', poolFolder: '/pools/a,b' } };
  const { all } = await evaluate(t, 'os: flatcar', 'libvirt', launch);
  t.deepEqual(all('/w1/libvirt.qemuargs').flat().slice(-2), [
    { value: '-fw_cfg' },
    { value: 'name=opt/com.coreos/config,file=/pools/a,,b/demo-a1b2c3_w1_w1.ign' },
  ]);
  t.like(all('/w1/libvirt.storage')[0][1], { path: '/pools/a,b/demo-a1b2c3_w1_w1.ign' });
});

test("after a box's first boot, Vagrant logs in to that node as lab", async (t) => {
  const files = ['.vagrant/machines/w1/virtualbox/lab_booted'];
  const { one } = await evaluate(t, 'box: {name: bento/debian-13}', 'virtualbox', LAUNCH, { files });
  t.deepEqual([one('/w1.ssh.username='), one('/w1.ssh.private_key_path=')], ['lab', '/lab/key']);
  t.is(one('/w2.ssh.username='), undefined);
});

test("VirtualBox's settings follow the architecture, and whether the lab is offline", async (t) => {
  const settings = async (changes) =>
    (await evaluate(t, '', 'virtualbox', { ...LAUNCH, ...changes })).all('/virtualbox.customize').flat(2).join(' ');
  t.regex(await settings({ arch: 'amd64' }), /--x2apic off --apic on/);
  t.notRegex(await settings({ arch: 'arm64' }), /apic/);
  t.regex(await settings({ offline: true }), /--natdnshostresolver1 off --natbindip1 127.0.0.1/);
  t.regex(await settings({ offline: false }), /--natdnshostresolver1 on --natbindip1 0.0.0.0/);
});

test('a libvirt node has a video card but no VNC', async (t) => {
  const { all, one } = await evaluate(t, '', 'libvirt', LAUNCH);
  t.is(one('/libvirt.graphics_type='), 'none');
  t.deepEqual(all('/w1/libvirt.qemuargs').flat(), [{ value: '-device' }, { value: 'VGA,addr=0x1e' }]);
});

test('only a lab that stored a management range has a network of its own', async (t) => {
  const nameWith = async (nat) =>
    (await evaluate(t, '', 'libvirt', LAUNCH, { nat })).one('/libvirt.management_network_name=');
  t.is(await nameWith({ range: '192.168.128.0/24', resolver: '192.168.128.1' }), 'demo-a1b2c3_management');
  t.is(await nameWith(undefined), undefined);
});
