// One cluster, taken through its whole life. Each test leaves it healthy for the next.
import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { renderLab } from '../../dist/config/render/index.js';
import { cacheDir } from '../../dist/util/paths.js';
import { waitUntil } from '../../dist/util/wait.js';
import { assertAllPass, containerLab, hostSettings, idsWith, traces } from '../helpers/cluster.js';
import { noClusters, source, unless } from '../helpers/host.js';
import { planOf } from '../helpers/plans.js';
import { CUTS } from './cuts.js';

const test = unless(ava, noClusters);
const NAME = 'life';
const lab = containerLab();
const up = () => lab.json(['up', 'vxlan-3node', '--name', NAME], { env: { HOME: lab.folder, LAB_CACHE: cacheDir() } });
const inLab = (...parts) => path.join(lab.home, 'labs', NAME, ...parts);
const before = noClusters ? undefined : await hostSettings();

ava.after.always(() => lab.destroyAll());

test('`up` finishes the job after it was killed during kubeadm init', async (t) => {
  const killed = lab(['up', 'vxlan-3node', '--name', NAME]);
  const hasCertificates = async () =>
    !(await lab(['ssh', 'cp1', '--', 'test', '-e', '/etc/kubernetes/pki/ca.crt'])).failed;
  for await (const line of killed.iterable({ from: 'stderr' })) {
    if (line.includes('kubeadm init') && (await waitUntil(hasCertificates, { seconds: 60 }))) killed.kill('SIGKILL');
    if (killed.killed) break;
  }
  t.is((await killed).signal, 'SIGKILL');
  const result = await up();
  assertAllPass(t, result);
  t.regex(result.stderr, /kubeadm init/);
  t.notRegex(result.stderr, /Install programs and images on cp1/);
});

test("nodes are wired like VirtualBox's, by the rendered cloud-init", async (t) => {
  const rendered = renderLab(planOf(`name: ${NAME}\ncni: vxlan`, { provider: 'container', source }));
  for (const [node, address] of Object.entries({ cp1: '192.168.56.11', w2: '192.168.56.22' })) {
    const seen = await lab.onNode(node, 'ip route; cloud-init status --long');
    t.regex(seen, /^default via 10.0.2.2 dev eth0/m);
    t.regex(seen, /dev eth0 .* src 10.0.2.15/);
    t.true(seen.includes(`dev eth1 proto kernel scope link src ${address}`));
    t.regex(seen, /extended_status: done/);
    t.is(
      await lab.onNode(node, 'cat /var/lib/cloud/instance/user-data.txt'),
      rendered[`nodes/${node}/user-data`].trimEnd(),
    );
  }
});

unless(
  ava,
  noClusters,
  source !== 'packages' && 'needs an offline lab',
)('offline, names fail without a time-out', async (t) => {
  const { all } = await lab(['ssh', 'w1', '--', 'resolvectl', 'query', 'lab.example']);
  t.regex(all, /not found/);
});

test("a node cannot change the host's sysctls, clock or swap", async (t) => {
  // Each attempt would change nothing even if it were let through.
  const sameSysctl = await lab(['ssh', 'w1', '--', 'sudo sysctl -w vm.swappiness=$(sysctl -n vm.swappiness)']);
  t.regex(sameSysctl.all, /Read-only|denied/i);
  const [, held] = /CapBnd:\s*(\w+)/.exec(await lab.onNode('w1', 'cat /proc/self/status'));
  for (const bit of [16n, 22n, 25n]) t.is((BigInt(`0x${held}`) >> bit) & 1n, 0n);
  t.regex((await lab(['ssh', 'w1', '--', 'sudo', 'swapoff', '/etc/hostname'])).all, /Not superuser|not permitted/);
});

test('ssh and kubectl pass on input, output and exit status', async (t) => {
  t.like(await lab(['ssh', 'w1', '--', 'sh', '-c', 'cat; echo oh >&2; exit 7'], { input: 'a b' }), {
    stdout: 'a b',
    stderr: 'oh',
    exitCode: 7,
  });
  t.is((await lab(['ssh', 'w1', '--', 'echo', '$(id)', '007', '--json'])).stdout, '$(id) 007 --json');
  t.is((await lab(['kubectl', 'get', 'nodes', '-o', 'name'])).stdout, 'node/cp1\nnode/w1\nnode/w2');
  t.like(await lab(['kubectl', '--', 'get', 'node', 'w9']), { exitCode: 1, stdout: '' });
});

test("secrets are the user's alone, stay out of the log, and ~/.kube is untouched", async (t) => {
  t.is((await lab(['kubeconfig'])).stdout, inLab('kubeconfig'));
  for (const file of ['.', 'kubeconfig', 'keys/client']) t.is((await stat(inLab(file))).mode & 0o077, 0, file);
  const log = await readFile(inLab('lab.log'), 'utf8');
  t.regex(log, /kubeadm join/);
  t.notRegex(log, /PRIVATE KEY|client-key-data|\b[a-z0-9]{6}\.[a-z0-9]{16}\b/);
  t.false(existsSync(path.join(lab.folder, '.kube')));
});

test('the API server accepts the flannel manifest, and would notice a wrong field', async (t) => {
  const manifest = renderLab(planOf(''))['manifests/flannel.yaml'];
  const apply = (input) =>
    lab(['kubectl', '--', 'apply', '--dry-run=server', '--validate=strict', '-f', '-'], { input });
  await lab(['kubectl', '--', 'apply', '-f', '-'], { input: manifest.split('\n---\n')[0] });
  t.like(await apply(manifest), { exitCode: 0, stderr: '' });
  t.regex((await apply(manifest.replace('hostNetwork:', 'hostNetworks:'))).stderr, /unknown field/);
});

for (const [what, { node, cut, shows, fix, fixed, fails, mayFail = [] }] of Object.entries(CUTS)) {
  test(`${fails.join(', ')} fail when ${what}`, async (t) => {
    const change = async (script, condition) => {
      await lab.onNode(node, script);
      if (condition) await lab.kubectl('wait', `node/${node}`, condition, '--timeout=90s');
    };
    t.teardown(() => change(fix, fixed));
    await change(cut, shows);
    const result = await lab.json(['check']);
    t.deepEqual(
      idsWith('fail', result).filter((id) => !mayFail.includes(id)),
      fails,
      JSON.stringify(result.checks, undefined, 1),
    );
    t.like(result, { ok: false, exitCode: 1 });
  });
}

test('without the API server, its check fails and no other passes', async (t) => {
  await lab.onNode('cp1', 'iptables -I INPUT -i eth0 -p tcp --dport 6443 -j REJECT');
  t.teardown(() => lab.onNode('cp1', 'iptables -D INPUT -i eth0 -p tcp --dport 6443 -j REJECT'));
  const result = await lab.json(['check']);
  t.deepEqual([idsWith('fail', result), idsWith('pass', result), result.exitCode], [['api'], [], 1]);
});

test('a probe that cannot be run is unknown, not a pass', async (t) => {
  await lab.onNode('w2', 'mv /usr/bin/curl /root');
  t.teardown(() => lab.onNode('w2', 'mv /root/curl /usr/bin'));
  const result = await lab.json(['check']);
  t.like(result, { ok: false, exitCode: 3 });
  t.deepEqual(result.checks.find(({ id }) => id === 'pod-to-pod').matrix.w2, {
    cp1: 'unknown',
    w1: 'unknown',
    w2: 'unknown',
  });
});

test("`up` on a formed lab leaves a student's fault in place", async (t) => {
  const { node, cut, fix } = CUTS['a tunnel ends on the NAT NIC'];
  await lab.onNode(node, cut);
  t.teardown(() => lab.onNode(node, fix));
  const { exitCode, stdout } = await lab(['up']);
  t.is(exitCode, 1);
  t.regex(stdout, /cp1 +ok +FAIL +ok\n +w1 +FAIL +ok +FAIL\n +w2 +ok +FAIL +ok/);
});

test('routes follow a node that registers again and gets another podCIDR', async (t) => {
  const podCidr = () => lab.kubectl('get', 'node', 'w1', '--ignore-not-found', '-o', 'jsonpath={.spec.podCIDR}');
  const old = await podCidr();
  await lab.kubectl('delete', 'node', 'w1');
  await lab.onNode('w1', 'systemctl restart kubelet');
  const isRouted = async () => {
    const [routes, cidr] = await Promise.all([lab.onNode('w2', 'ip route'), podCidr()]);
    return cidr !== '' && cidr !== old && routes.includes(`${cidr} via`) && !routes.includes(old);
  };
  t.true(await waitUntil(isRouted, { seconds: 90 }));
  // The bridge and its pods still have the old range, as they would with flannel. The next test reboots them.
});

test('`halt` and `up` are a true reboot', async (t) => {
  await lab.onNode('w2', 'echo kept >/root/file; touch /run/lost; ip link add lost type bridge');
  t.is((await lab(['halt'])).exitCode, 0);
  t.deepEqual(
    (await lab.json(['status'])).nodes.map(({ state }) => state),
    ['stopped', 'stopped', 'stopped'],
  );
  t.deepEqual(
    (await traces(lab, NAME)).filter((trace) => !trace.startsWith(lab.home)),
    [],
  );
  const result = await up();
  assertAllPass(t, result);
  t.notRegex(result.stderr, /kubeadm|Install/);
  t.is(await lab.onNode('w2', 'cat /root/file; test ! -e /run/lost; test ! -e /sys/class/net/lost'), 'kept');
});

test('a node that is rebooted comes back by itself, and one that is powered off comes back with `up`', async (t) => {
  await lab(['ssh', 'w1', '--', 'sudo touch /run/lost; sudo reboot']);
  await lab(['ssh', 'w2', '--', 'sudo poweroff']);
  t.true(await waitUntil(async () => !(await lab(['ssh', 'w1', '--', 'test ! -e /run/lost'])).failed, { seconds: 90 }));
  t.true(await waitUntil(async () => (await lab.json(['status'])).nodes[2].state === 'stopped', { seconds: 90 }));
  assertAllPass(t, await up());
});

test('a snapshot brings back the nodes and the cluster as they were', async (t) => {
  t.is((await lab(['snapshot', 'save', 'before "it"'])).exitCode, 0);
  await lab.onNode('w2', 'rm /root/file /opt/cni/bin/bridge');
  await lab.kubectl('create', 'namespace', 'later');
  t.is((await lab(['snapshot', 'restore', 'before "it"'])).exitCode, 0);
  t.is(await lab.onNode('w2', 'cat /root/file'), 'kept');
  t.notRegex(await lab.kubectl('get', 'namespaces'), /later/);
  assertAllPass(t, await lab.json(['check']));
  await lab(['snapshot', 'delete', 'before "it"']);
  t.deepEqual((await lab.json(['snapshot', 'list'])).snapshots, []);
});

test('`destroy` leaves nothing of the lab, even with its state lost, and the host as it was', async (t) => {
  t.true((await traces(lab, NAME)).length > 30);
  await writeFile(inLab('state.json'), '');
  t.is((await lab(['destroy', '--yes'])).exitCode, 0);
  t.deepEqual(await traces(lab, NAME), []);
  t.deepEqual(await hostSettings(), before);
});
