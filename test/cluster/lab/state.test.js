import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { createContext } from '../../../dist/app/actions/context.js';
import { saveSnapshot } from '../../../dist/app/actions/snapshots.js';
import { decideTarget, openOrCreate } from '../../../dist/app/actions/up.js';
import { list } from '../../../dist/app/cli/commands/list.js';
import { partsOf } from '../../../dist/artifacts/bundle/parts.js';
import { Lab } from '../../../dist/cluster/lab/lab.js';
import { parseLabFile } from '../../../dist/config/labfile/index.js';
import { hostLacks } from '../../../dist/util/errors.js';
import { writeAtomic } from '../../../dist/util/files.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { labCommand } from '../../helpers/command.js';
import { planOf } from '../../helpers/plans.js';

// They share LAB_HOME.
const test = ava.serial;
const fixture = async (name) => JSON.parse(await readFile(new URL(`../../fixtures/${name}`, import.meta.url), 'utf8'));
const [THREE_NODES, HA] = await Promise.all(['state-1.json', 'state-1-ha.json'].map(fixture));
const HA_FILE = 'cni: calico\ncontrolPlanes: 3\nkubernetes: "1.35"\nupgradeTo: "1.36"\n';
const REQUEST = { images: [], machinesOnly: false, flags: {}, defaults: {} };

/** The command, with these files in the folder of the lab `stored`. */
async function homeWith(files) {
  const lab = labCommand();
  process.env.LAB_HOME = lab.home;
  lab.dir = path.join(lab.home, 'labs', 'stored');
  for (const [name, content] of Object.entries(files))
    await writeAtomic(path.join(lab.dir, name), typeof content === 'string' ? content : JSON.stringify(content));
  return lab;
}

/** Makes the provider of `stored` report that all machines run. */
async function pretendRunning(t) {
  const { provider, plan } = await Lab.open('stored');
  const { status } = provider;
  provider.status = async () => Object.fromEntries(plan.nodes.map(({ name }) => [name, 'running']));
  t.teardown(() => Object.assign(provider, { status }));
}

test('three control planes share an endpoint unless the file says otherwise', (t) => {
  const endpointOf = (yaml) => planOf(yaml).api.address;
  t.is(endpointOf('controlPlanes: 3'), '192.168.56.10');
  t.is(endpointOf('controlPlanes: 5'), '192.168.56.10');
  for (const yaml of ['', 'controlPlanes: 2', 'controlPlanes: 3\napiEndpoint: cp1'])
    t.is(endpointOf(yaml), '192.168.56.11');
});

test('a lab in format 1 keeps the versions, images and endpoint that it was made with', async (t) => {
  await homeWith({ 'state.json': HA });
  const lab = await Lab.open('stored');
  const components = (version) =>
    ['apiserver', 'controller-manager', 'scheduler', 'proxy'].map((name) => `registry.k8s.io/kube-${name}:v${version}`);
  t.deepEqual(
    lab.plan.images.map(({ reference }) => reference).sort(),
    [
      ...components('1.35.8'),
      ...components('1.36.4'),
      'registry.k8s.io/etcd:3.6.6-0',
      'registry.k8s.io/coredns/coredns:v1.13.1',
      'registry.k8s.io/pause:3.10.1',
      'registry.k8s.io/e2e-test-images/busybox:1.37.0-1',
      ...['node', 'cni', 'kube-controllers'].map((name) => `quay.io/calico/${name}:v3.32.1`),
    ].sort(),
  );
  t.like(lab.plan, { kubernetes: '1.35.8', upgradeTo: '1.36.4', api: { address: '192.168.56.11', isShared: false } });
  t.like(lab.plan.versions, { tools: { containerd: '2.3.4', runc: '1.4.3' } });

  await lab.update({});
  t.is(JSON.parse(await readFile(path.join(lab.dir, 'state.json'), 'utf8')).version, 2);
  t.deepEqual((await Lab.open('stored')).plan.images, lab.plan.images);
});

test("a lab's own versions win over today's tables, also for a minor that they no longer have", async (t) => {
  const command = await homeWith({ 'state.json': HA });
  const old = await Lab.open('stored');
  const { images, tools } = old.state.versions;
  const versions = {
    kubernetes: '1.29.7',
    images: { ...images, pause: 'registry.k8s.io/pause:3.9' },
    tools: { ...tools, containerd: '1.7.99' },
    cniManifest: { url: 'https://calico.example/old.yaml', sha256: 'a'.repeat(64) },
  };
  await old.update({ versions });

  const { plan } = await Lab.open('stored');
  t.is(plan.kubernetes, '1.29.7');
  t.is(plan.images.find(({ name }) => name === 'pause').reference, 'registry.k8s.io/pause:3.9');
  const downloads = (await partsOf(plan, true)).map(({ from }) => from).join('\n');
  for (const part of ['/v1.29.7/', 'containerd-static-1.7.99', 'calico.example/old.yaml'])
    t.true(downloads.includes(part), part);
  t.like(await command.json(['plan', 'stored']), { kubernetes: '1.29.7', images: plan.images });
});

test("a stored lab opens even if it breaks today's limits and rules, also from its unchanged file", async (t) => {
  const spec = { ...HA.spec, network: { ...HA.spec.network, mtu: 1000 } };
  await homeWith({ 'state.json': { ...HA, spec } });
  t.is((await Lab.open('stored')).plan.network.mtu, 1000);

  const named = parseLabFile(`${HA_FILE}network: {dns: [127.0.0.53]}`, 'stored.yaml');
  await homeWith({ 'state.json': { ...HA, spec: { ...named.spec, apiEndpoint: 'cp1' } } });
  await pretendRunning(t);
  const { plan } = await openOrCreate({ name: 'stored', named }, REQUEST, createContext());
  t.false(plan.api.isShared);
});

test('commands that only read write nothing into the lab', async (t) => {
  const lab = await homeWith({ 'state.json': THREE_NODES });
  for (const command of ['list', 'status']) t.is((await lab([command])).exitCode, 0);
  t.deepEqual(await readdir(lab.dir), ['state.json']);
  t.is(await readFile(path.join(lab.dir, 'state.json'), 'utf8'), JSON.stringify(THREE_NODES));
});

test('fewer workers need consent, before anything changes', async (t) => {
  const state = { ...THREE_NODES, snapshots: [] };
  const lab = await homeWith({ 'state.json': state, 'machines/disks/w2/note': 'mine' });
  const file = path.join(lab.folder, 'stored.yaml');
  await writeAtomic(file, 'cni: vxlan\nworkers: 1');
  const { exitCode, stderr } = await lab(['up', file]);
  t.is(exitCode, 2);
  t.regex(stderr, /This deletes w2 from stored, with everything on its disk\.\n.*add --yes/);

  const target = await decideTarget({ ...REQUEST, lab: file }, silentProgress);
  await t.throwsAsync(openOrCreate(target, REQUEST, createContext()), { message: /This deletes w2/ });
  t.deepEqual(JSON.parse(await readFile(path.join(lab.dir, 'state.json'), 'utf8')), state);
});

test('replacing a snapshot needs consent', async (t) => {
  const disks = Object.fromEntries(['cp1', 'w1', 'w2'].map((node) => [`machines/disks/${node}/note`, '']));
  const lab = await homeWith({ 'state.json': THREE_NODES, ...disks });
  const { exitCode, stderr } = await lab(['snapshot', 'save', 'healthy']);
  t.is(exitCode, 2);
  t.regex(stderr, /This replaces the snapshot "healthy" of stored.*\n.*add --yes/);
  await t.throwsAsync(saveSnapshot(await Lab.open('stored'), 'healthy', silentProgress), { message: /This replaces/ });
});

for (const [what, files] of Object.entries({
  notes: { 'notes.txt': 'mine' },
  "another program's state": { 'state.json': { version: 1, week: 1 } },
  'notes and a state.json that is not JSON': { 'notes.txt': 'mine', 'state.json': 'week 1' },
})) {
  test(`a folder with ${what} is not a lab, and stays`, async (t) => {
    const lab = await homeWith(files);
    const { exitCode, stderr } = await lab(['destroy', 'stored', '--yes']);
    t.is(exitCode, 2);
    t.regex(stderr, /lab did not create this folder/);
    const fresh = { file: parseLabFile('cni: vxlan', 'stored.yaml'), provider: 'container', source: 'packages' };
    await t.throwsAsync(openOrCreate({ name: 'stored', fresh }, REQUEST, createContext()), {
      message: /did not create this folder/,
    });
    t.deepEqual((await readdir(lab.dir)).sort(), Object.keys(files));
  });
}

test("a newer release's lab is listed as that, and is not destroyed", async (t) => {
  const lab = await homeWith({ 'state.json': { version: 99 } });
  t.like((await lab.json(['list'])).labs[0], { name: 'stored', state: 'newer' });
  const { exitCode, stderr } = await lab(['destroy', 'stored', '--yes']);
  t.is(exitCode, 3);
  t.regex(stderr, /newer release/);
  t.true(existsSync(lab.dir));
});

for (const [what, state] of Object.entries({
  'no state': {},
  'an empty state': { 'state.json': '' },
  'a Kubernetes version that it cannot have': { 'state.json': { ...THREE_NODES, kubernetes: '1.20.1' } },
})) {
  test(`a lab with ${what} is damaged, and can be destroyed`, async (t) => {
    const lab = await homeWith({ 'keys/host-cp1': '', 'lab.log': '', ...state });
    t.like((await lab.json(['list'])).labs[0], { name: 'stored', state: 'damaged' });
    t.is((await lab(['destroy', '--yes'])).exitCode, 0);
    t.false(existsSync(lab.dir));
  });
}

test('a lab whose provider cannot be asked is not called damaged', async (t) => {
  await homeWith({ 'state.json': { ...THREE_NODES, provider: 'libvirt' } });
  const { provider } = await Lab.open('stored');
  const { status } = provider;
  t.teardown(() => Object.assign(provider, { status }));
  provider.status = () => Promise.reject(hostLacks("libvirt's daemon is not running.", 'Start it.'));
  t.like((await list()).json.labs[0], {
    state: 'unknown',
    provider: 'libvirt',
    description: "libvirt's daemon is not running. Start it.",
  });
});
