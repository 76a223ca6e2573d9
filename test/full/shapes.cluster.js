import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { retryUntil } from '../../dist/support/wait.js';
import { assertAllPass, containerLab, idsWith } from '../helpers/cluster.js';
import { flannelImages, noClusters, noFlannel, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);

async function upFrom(t, yaml) {
  const lab = containerLab(flannelImages);
  t.teardown(() => lab.destroyAll());
  await writeFile(path.join(lab.folder, 'shape.yaml'), yaml);
  return [lab, await lab.json(['up', 'shape.yaml'])];
}

test('three control planes form one cluster, on ranges that are not the default', async (t) => {
  const network = 'network: {nodes: 172.20.5.0/28, pods: 172.30.0.0/20, services: 172.31.0.0/24}';
  const [lab, result] = await upFrom(t, `cni: vxlan\ncontrolPlanes: 3\nworkers: 0\n${network}\n`);
  assertAllPass(t, result);
  t.is(
    (await lab.kubectl('-n', 'kube-system', 'get', 'pods', '-l', 'component=etcd', '-o', 'name')).split('\n').length,
    3,
  );
});

test('a single node passes what applies to it, and its forwarded port answers on the host', async (t) => {
  const [lab, result] = await upFrom(t, 'cni: vxlan\nworkers: 0\nports: [{guest: 30080}]\n');
  assertAllPass(t, result);
  t.deepEqual(idsWith('skipped', result), ['large-payload', 'cluster-ip']);
  await lab.kubectl(
    '-n',
    'lab-check',
    'patch',
    'service',
    'probe-cp1',
    '-p',
    '{"spec":{"ports":[{"port":8080,"nodePort":30080}]}}',
  );
  const { host } = (await lab.json(['status'])).forwards.find(({ guest }) => guest === 30080);
  const answer = () => fetch(`http://127.0.0.1:${host}/name`).then((response) => response.text(), String);
  t.is(await retryUntil(answer, (text) => text === 'cp1\n', { seconds: 30 }), 'cp1\n');
});

test('without a CNI, `up` leaves the network to the user and `check` says what is missing', async (t) => {
  const [lab, result] = await upFrom(t, 'cni: none\nworkers: 0\n');
  t.deepEqual([result.exitCode, idsWith('pass', result)], [0, []]);
  const checked = await lab.json(['check']);
  t.deepEqual([checked.exitCode, idsWith('fail', checked)], [1, ['nodes-ready', 'new-pods']]);
});

unless(
  ava,
  noClusters,
  noFlannel,
)("flannel's host-gw routes without a tunnel", async (t) => {
  const [lab, result] = await upFrom(t, 'flannel: {backend: host-gw}\nworkers: 1\n');
  assertAllPass(t, result);
  t.regex(await lab.onNode('w1', 'ip route'), /^10.244.0.0\/24 via 192.168.56.11 dev eth1/m);
});
