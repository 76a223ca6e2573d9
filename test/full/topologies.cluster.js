import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { retryUntil } from '../../dist/util/wait.js';
import { assertAllPass, containerLab, idsWith } from '../helpers/cluster.js';
import { checkout } from '../helpers/command.js';
import { flannelImages, noClusters, noFlannel, source, unless } from '../helpers/host.js';
import { assertHealthy } from '../helpers/scenario.js';
import { runAsRoot } from '../helpers/tools.js';

const test = unless(ava, noClusters);
const shipped = (name) => readFile(path.join(checkout, 'labs', `${name}.yaml`), 'utf8');
const onVxlan = async (name) => (await shipped(name)).replace(/^cni: .*/m, 'cni: vxlan');

async function upFrom(t, yaml, files = {}) {
  const lab = containerLab(flannelImages);
  t.teardown(() => lab.destroyAll());
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(lab.folder, name), text);
  lab.upWith = async (text, ...flags) => {
    await writeFile(path.join(lab.folder, 'shape.yaml'), text);
    return lab.json(['up', 'shape.yaml', ...flags]);
  };
  return [lab, await lab.upWith(yaml)];
}

/** The commands of a section of the manual, by the node that a comment names. */
async function documentedSteps(heading) {
  const manual = await readFile(path.join(checkout, 'docs/topologies.md'), 'utf8');
  const [, block] = /```sh\n([^`]*)```/.exec(manual.slice(manual.indexOf(`## ${heading}`)));
  return block
    .split(/^# On /m)
    .slice(1)
    .map((part) => [/^\w+/.exec(part)[0], part.slice(part.indexOf('\n'))]);
}

async function asStudent(t, lab, node, script) {
  const { exitCode, all } = await lab(['ssh', node, '--', 'bash', '-ec', script]);
  t.is(exitCode, 0, all);
}

test('ha-5node takes back a deleted control plane, and outlives cp1', async (t) => {
  const [lab, result] = await upFrom(t, await onVxlan('ha-5node'));
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  await lab(['halt']);
  await runAsRoot(['rm', '-rf', path.join(lab.home, 'labs', result.lab, 'machines/disks/cp3')]);
  assertAllPass(t, await lab.json(['up']));
  t.is(
    (await lab.kubectl('-n', 'kube-system', 'get', 'pods', '-l', 'component=etcd', '-o', 'name')).split('\n').length,
    3,
  );

  await lab(['ssh', 'cp1', '--', 'sudo systemctl --force poweroff']);
  const hasNoticed = ({ stdout }) => /^cp1 +NotReady/m.test(stdout) && stdout.match(/ Ready /g)?.length === 4;
  t.true(hasNoticed(await retryUntil(() => lab(['kubectl', 'get', 'nodes']), hasNoticed, { seconds: 180 })));
  // The other control planes may need a minute to elect new leaders.
  const without = await retryUntil(
    () => lab.json(['check']),
    (checked) => idsWith('fail', checked).length === 1,
    { seconds: 120 },
  );
  t.deepEqual(idsWith('fail', without), ['nodes-ready'], JSON.stringify(without.checks));
  t.deepEqual(idsWith('unknown', without), []);
  t.regex(without.checks.find(({ id }) => id === 'pod-to-pod').detail, /, except cp1/);
});

test('three-nic tunnels on the named network only', async (t) => {
  const [lab, result] = await upFrom(t, await onVxlan('three-nic'));
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  t.regex(
    await lab.onNode('w1', 'ip -brief -4 address'),
    /eth1\S* +UP +192.168.57.21\/24[\s\S]*eth2\S* +UP +192.168.56.21\/24/,
  );
  await lab.onNode('w1', 'ping -c 1 192.168.57.22');
  const counters = ['eth0', 'eth1', 'eth2'].map((nic) => `iptables -I INPUT -i ${nic} -p udp --dport 8472`);
  await lab.onNode('w1', counters.join('\n'));
  assertAllPass(t, await lab.json(['check']));
  const counted = [...(await lab.onNode('w1', 'iptables-save -c')).matchAll(/^\[(\d+):.* -i (\w+) .*8472/gm)];
  t.deepEqual(counted.map(([, packets, nic]) => [nic, packets > 0]).sort(), [
    ['eth0', false],
    ['eth1', false],
    ['eth2', true],
  ]);
});

test('shared-nat has one NIC, with an address in 10.0.2.0/24', async (t) => {
  const [lab, result] = await upFrom(t, await onVxlan('shared-nat'));
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  t.regex(
    await lab.onNode('w1', 'test ! -e /sys/class/net/eth1; ip route get 198.51.100.1'),
    /via 10.0.2.1 dev eth0 src 10.0.2.21/,
  );
  t.regex(await lab.onNode('w1', 'ping -c 1 -W 2 198.51.100.1 || true'), /Net Unreachable/);
});

test('dual-stack checks each family by itself', async (t) => {
  const [lab, result] = await upFrom(t, await onVxlan('dual-stack'));
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  await lab.onNode('w1', 'ip6tables -I FORWARD -j DROP');
  t.deepEqual(idsWith('fail', await lab.json(['check'])), ['pod-to-pod-v6', 'cluster-ip-v6', 'node-port-v6']);
});

unless(
  ava,
  noClusters,
  noFlannel,
)('flannel-host-gw routes without a tunnel', async (t) => {
  const [lab, result] = await upFrom(t, await shipped('flannel-host-gw'));
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  t.regex(await lab.onNode('w1', 'ip route'), /^10.244.0.0\/24 via 192.168.56.11 dev eth1/m);
});

test('bare-3node has the tools, and passes once a student has formed it', async (t) => {
  const [lab, result] = await upFrom(t, await onVxlan('bare-3node'));
  t.deepEqual([result.exitCode, idsWith('pass', result)], [0, []]);
  t.is((await lab(['check'])).exitCode, 1);
  await asStudent(
    t,
    lab,
    'cp1',
    `sudo kubeadm init --config /etc/lab/kubeadm.yaml
    mkdir .kube; sudo cat /etc/kubernetes/admin.conf >.kube/config
    kubectl -n kube-system get configmap coredns -o yaml | sed '/^ *disable /d' | kubectl replace -f -
    kubectl apply -f /etc/lab/cni.yaml`,
  );
  const join = await lab.onNode('cp1', 'kubeadm token create --print-join-command');
  await Promise.all(
    ['w1', 'w2'].map((node) => lab.onNode(node, `${join} --ignore-preflight-errors SystemVerification,Swap`)),
  );
  for (const node of ['cp1', 'w1', 'w2']) await lab.onNode(node, 'systemctl enable --now lab-vxlan');
  assertAllPass(
    t,
    await retryUntil(
      () => lab.json(['check']),
      ({ ok }) => ok,
      { seconds: 120 },
    ),
  );

  const { stdout } = await lab([
    'ssh',
    'cp1',
    '--',
    'bash',
    '-lic',
    'complete -p kubectl; which ctr tcpdump nano\netcdctl member list',
  ]);
  t.regex(stdout, /__start_kubectl kubectl\n.*ctr\n.*tcpdump\n.*nano\n.*started, cp1/);
});

test("single-node takes the file's settings, and workers can be added and removed", async (t) => {
  const settings = `
kubeProxy: {mode: nftables}
network: {mtu: 1400, nodes: 172.20.5.0/24, pods: 172.30.0.0/20, services: 172.31.0.0/24}
ports: [{guest: 30080}]
manifests: [own.yaml]
kubeadmPatches: ["kind: KubeletConfiguration\\nmaxPods: 33"]
`;
  const yaml = (await (noFlannel ? onVxlan : shipped)('single-node')) + settings;
  const own = `apiVersion: v1\nkind: Service\nmetadata: {name: own}\nspec: {type: NodePort, ports: [{port: 80}]}\n`;
  const [lab, result] = await upFrom(t, yaml, { 'own.yaml': own });
  assertAllPass(t, result);
  await assertHealthy(t, lab);
  t.deepEqual(
    idsWith('skipped', result).filter((id) => id !== 'dns-outside'),
    ['large-payload', 'cluster-ip'],
  );
  t.is(await lab.kubectl('get', 'service/own', 'node/cp1', '-o', 'jsonpath={..capacity.pods}'), '33');
  t.regex(
    await lab.onNode('cp1', 'cat /sys/class/net/{eth1,cni0}/mtu; nft list tables'),
    /^1400\n1350\n[\s\S]*ip kube-proxy/,
  );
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
  const curl = ['--silent', '--noproxy', '*', '--max-time', '2', `http://127.0.0.1:${host}/name`];
  const answer = async () => (await execa('curl', curl, { reject: false })).stdout;
  t.is(await retryUntil(answer, Boolean, { seconds: 30 }), 'cp1');

  const nodes = () => lab.kubectl('get', 'nodes', '-o', 'jsonpath={.items[*].metadata.name}');
  assertAllPass(t, await lab.upWith(yaml.replace('workers: 0', 'workers: 2')));
  t.is(await nodes(), 'cp1 w1 w2');
  assertAllPass(t, await lab.upWith(yaml.replace('workers: 0', 'workers: 1'), '--yes'));
  t.is(await nodes(), 'cp1 w1');
  const refused = await lab.upWith(yaml.replace('mtu: 1400', 'mtu: 1450'));
  t.is(refused.exitCode, 2);
  t.regex(refused.stderr, /network.mtu: it has 1400, not 1450/);
});

test('the documented upgrade takes a cluster to the next minor', async (t) => {
  const [from, to] = source === 'packages' ? ['1.33', '1.34'] : ['1.35', '1.36'];
  const [lab, result] = await upFrom(t, `kubernetes: "${from}"\nupgradeTo: "${to}"\ncni: vxlan\nworkers: 1\n`);
  assertAllPass(t, result);
  const minors = async () => [
    ...new Set(
      (await lab.kubectl('get', 'nodes,pods', '-A', '-o', 'jsonpath={..kubeletVersion} {..spec..image}')).match(
        /v1\.3\d/g,
      ),
    ),
  ];
  t.deepEqual(await minors(), [`v${from}`]);
  for (const [node, script] of await documentedSteps('Upgrading')) await asStudent(t, lab, node, script);
  assertAllPass(
    t,
    await retryUntil(
      () => lab.json(['check']),
      ({ ok }) => ok,
      { seconds: 120 },
    ),
  );
  t.deepEqual(await retryUntil(minors, (found) => found.length === 1, { seconds: 60 }), [`v${to}`]);
});

test('without a CNI, `up` leaves the network to the user and `check` says what is missing', async (t) => {
  const [lab, result] = await upFrom(t, 'cni: none\nworkers: 0\n');
  t.deepEqual([result.exitCode, idsWith('pass', result)], [0, []]);
  const checked = await lab.json(['check']);
  t.deepEqual([checked.exitCode, idsWith('fail', checked)], [1, ['nodes-ready', 'new-pods']]);
  t.is(checked.findings[0].cause, 'cni-not-installed');
});
