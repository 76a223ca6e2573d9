import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { retryUntil } from '../../dist/util/wait.js';
import { assertAllPass, containerLab, idsWith } from '../helpers/cluster.js';
import { lacking, noClusters, unless } from '../helpers/host.js';
import { assertHealthy, faultsIn } from '../helpers/scenario.js';
import { BY_HAND, PAIRS } from './by-hand.js';

const test = unless(ava, noClusters);
const lab = containerLab();
const inFolder = (name) => path.join(lab.folder, name);

/** Kubernetes takes some seconds to notice a change. */
const diagnosisOnce = (isReached, args = []) =>
  retryUntil(() => lab.json(['diagnose', ...args]), isReached, { seconds: 90 });

async function withFaults(t, causes, work) {
  const faults = causes.map((cause) => BY_HAND[cause]);
  for (const { node, make } of faults) await lab.onNode(node, make);
  try {
    await work();
  } finally {
    for (const { node, fix } of faults) await lab.onNode(node, fix);
    t.deepEqual(faultsIn(await diagnosisOnce(({ ok }) => ok)), []);
  }
}

async function assertFinds(t, causes, args) {
  const found = (diagnosis) => faultsIn(diagnosis).sort();
  const diagnosis = await diagnosisOnce((one) => `${found(one)}` === `${causes.toSorted()}`, args);
  t.deepEqual(found(diagnosis), causes.toSorted(), JSON.stringify(diagnosis, undefined, 2));
}

ava.after.always(() => lab.destroyAll());

test('a lab to break', async (t) => assertAllPass(t, await lab.json(['up', 'vxlan-3node'])));

for (const causes of [...Object.keys(BY_HAND).map((cause) => [cause]), ...PAIRS]) {
  test(`made by hand: ${causes.join(' with ')}`, (t) => withFaults(t, causes, () => assertFinds(t, causes)));
}

test('the pods that `check` starts never hide that forwarding is off', async (t) => {
  t.is((await lab(['break', 'ip-forward-off'])).exitCode, 0);
  // Each of them switches it on, so only several runs show whether that leaves a moment in which to pass.
  for (let run = 0; run < 12; run++) t.true(idsWith('fail', await lab.json(['check'])).includes('pod-to-pod'));
  assertAllPass(t, await lab.json(['fix']));
});

test("a route that was removed does not come back by itself when a node's status changes", async (t) => {
  const routes = () => lab.onNode('w1', 'ip route show dev vxlan0');
  await lab.onNode('w1', 'ip route delete 10.244.0.0/24');
  await lab.kubectl('annotate', 'node', 'cp1', 'changed=yes');
  // The agent gets events in order. So when it has a route to this node, it has also seen the change.
  const metadata = { name: 'later', annotations: { 'vxlan.lab.internal/endpoint': '192.168.56.99' } };
  const node = { apiVersion: 'v1', kind: 'Node', metadata, spec: { podCIDR: '10.244.99.0/24' } };
  await lab(['kubectl', '--', 'create', '-f', '-'], { input: JSON.stringify(node) });
  const found = await retryUntil(routes, (text) => text.includes('10.244.99.0/24'), { seconds: 30 });
  await lab.kubectl('delete', 'node', 'later');
  await lab.onNode('w1', 'systemctl restart lab-vxlan');
  t.regex(found, /^10\.244\.99\.0/m);
  t.notRegex(found, /^10\.244\.0\.0/m);
  t.deepEqual(faultsIn(await diagnosisOnce(({ ok }) => ok)), []);
});

test('a failure that no rule fits is said to be that, with what was seen', async (t) => {
  const log = await lab.onNode('w1', 'ls -t /var/log/pods/lab-check_probe-*/probe/*.log | head -1');
  await lab.onNode('w1', `cp ${log} /root/log; : >${log}`);
  const { exitCode, stdout } = await lab(['diagnose']);
  await lab.onNode('w1', `cat /root/log >${log}`);
  t.is(exitCode, 1);
  t.regex(stdout, /no known cause matches[\s\S]*the check logs: w1/);
});

unless(
  ava,
  noClusters,
  lacking('ssh'),
)("a stranger's cluster is diagnosed unchanged, and so are its saved facts", async (t) => {
  const { forwards } = await lab.json(['status']);
  const hosts = forwards.filter(({ guest }) => guest === 22).map(({ node, host }) => `Host ${node}\n  Port ${host}\n`);
  const dir = path.dirname((await lab.json(['kubeconfig'])).path);
  const common = `Host *\n  HostName 127.0.0.1\n  User lab\n  IdentityFile "${dir}/keys/client"\n  StrictHostKeyChecking no\n  UserKnownHostsFile /dev/null\n`;
  await writeFile(inFolder('ssh config'), [...hosts, common].join(''));
  const causes = ['cni-wrong-interface', 'cni-binaries-missing'];

  await withFaults(t, causes, async () => {
    await assertFinds(t, causes);
    await lab.onNode('cp1', 'touch /run/before');
    await assertFinds(t, causes, ['--ssh-config', 'ssh config', '--save', 'facts.json']);
    t.is(await lab.onNode('cp1', 'find /etc /root /home /opt /tmp -xdev -newer /run/before'), '');
  });
  const saved = await readFile(inFolder('facts.json'), 'utf8');
  t.deepEqual(
    JSON.parse(saved).machines.map(({ probes }) => probes),
    [{}, {}, {}],
  );
  t.notRegex(saved, /PRIVATE KEY|client-key-data|\b[a-z0-9]{6}\.[a-z0-9]{16}\b/);
  t.deepEqual(faultsIn(await lab.json(['diagnose', '--facts', 'facts.json'])).sort(), causes.toSorted());
});

test('a fault is found while another node is down', async (t) => {
  await lab(['ssh', 'w1', '--', 'sudo poweroff']);
  const { node, make, fix } = BY_HAND['cni-binaries-missing'];
  await lab.onNode(node, make);
  const diagnosis = await diagnosisOnce((one) => faultsIn(one).includes('node-off'));
  t.deepEqual(faultsIn(diagnosis), ['node-off', 'cni-binaries-missing']);
  t.like(diagnosis.findings[0], { confidence: 'certain', nodes: ['w1'] });
  await lab.onNode(node, fix);
  assertAllPass(t, await lab.json(['up']));
});

test('moving the pods away is no repair, and nor is removing the node', async (t) => {
  t.is((await lab(['break', 'firewall-blocks-overlay'])).exitCode, 0);
  await lab.kubectl('cordon', 'w1');
  t.regex((await lab(['grade'])).stdout, /fail +pods-free +w1 is cordoned/);
  await lab.kubectl('delete', 'node', 'w1');
  t.regex((await lab(['grade'])).stdout, /fail +nodes-kept +the cluster does not have w1/);
  assertAllPass(t, await lab.json(['fix']));
});

test("a repair that a reboot undoes fails, and one in the student's own way passes", async (t) => {
  t.is((await lab(['break', 'br-netfilter-off', '--node', 'w2'])).exitCode, 0);
  await lab.onNode('w2', 'sysctl -w net.bridge.bridge-nf-call-iptables=1');
  const undone = await lab.json(['grade']);
  t.deepEqual(idsWith('fail', undone), ['lasts']);
  t.regex(undone.checks.at(-1).detail, /a reboot of w2 undid the repair/);

  await lab.onNode(
    'w2',
    'echo net.bridge.bridge-nf-call-iptables=1 >/etc/sysctl.d/zz-mine.conf; sysctl -p /etc/sysctl.d/zz-mine.conf',
  );
  const lasting = await lab.json(['grade']);
  assertAllPass(t, lasting);
  t.regex(lasting.debriefs[0], /br_netfilter/);
});

test('a restored snapshot brings back its own scenario, and forgets a later one', async (t) => {
  t.is((await lab(['break', 'cni-binaries-missing'])).exitCode, 0);
  t.is((await lab(['snapshot', 'save', 'broken'])).exitCode, 0);
  t.is((await lab(['break', 'kubeconfig-missing'])).exitCode, 0);
  const restored = await lab(['snapshot', 'restore', 'broken']);
  t.is(restored.exitCode, 0);
  t.regex(restored.stderr, /is running with a scenario applied, and does not pass its checks/);
  t.regex((await lab.json(['hint'])).hints[0], /CNI plugin/);
  assertAllPass(t, await lab.json(['fix']));
  await assertHealthy(t, lab);
});
