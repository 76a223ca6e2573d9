// Clusters that look well and are not, and the reverse. Each test leaves the cluster healthy for the next.
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import ava from 'ava';
import { Api } from '../../dist/cluster/checks/api.js';
import { viewCluster } from '../../dist/cluster/checks/cluster-view.js';
import { dnsOutside } from '../../dist/cluster/checks/dns-checks.js';
import { runRound } from '../../dist/cluster/checks/round.js';
import { withConnections } from '../../dist/cluster/lab/connections.js';
import { Lab } from '../../dist/cluster/lab/lab.js';
import { retryUntil } from '../../dist/util/wait.js';
import { assertAllPass, containerLab, idsWith } from '../helpers/cluster.js';
import { noClusters, unless } from '../helpers/host.js';
import { BY_HAND, followFix } from '../helpers/printed-fix.js';
import { faultsIn } from '../helpers/scenario.js';

const test = unless(ava, noClusters);
const lab = containerLab({ LAB_OFFLINE: '1' });
const MANIFESTS = '/etc/kubernetes/manifests';
const TUNNEL_INPUT = 'add table ip cut; add chain ip cut cut { type filter hook input priority -300; }';
const told = (result) => JSON.stringify(result, undefined, 1);
const checkIn = ({ checks }, wanted) => checks.find(({ id }) => id === wanted);
const until = (args, accept) => retryUntil(() => lab.json(args), accept, { seconds: 120 });
const recovers = async (t) => assertAllPass(t, await until(['check'], ({ ok }) => ok));
const awaitOn = (node, condition) => lab.onNode(node, `timeout 90 sh -c 'until ${condition}; do sleep 0.2; done'`);

ava.after.always(() => lab.destroyAll());

test('a healthy cluster passes, and the checks leave only their probes', async (t) => {
  const result = await lab.json(['up', 'vxlan-3node', '--name', 'verdicts']);
  assertAllPass(t, result);
  t.deepEqual(idsWith('skipped', result), ['dns-outside']);
  t.notRegex(await lab.kubectl('-n', 'lab-check', 'get', 'all,endpointslices', '-o', 'name'), /new-/);
});

test('a scheduler that crash-loops and a controller manager that is absent each fail their check', async (t) => {
  await lab.onNode(
    'cp1',
    `sed -i 's/^    - kube-scheduler$/&\\n    - --no-such-flag/' ${MANIFESTS}/kube-scheduler.yaml`,
  );
  await awaitOn('cp1', 'grep -qs "unknown flag" /var/log/pods/*/kube-scheduler/*.log');
  const unscheduled = await lab.json(['check']);
  t.deepEqual(
    [unscheduled.exitCode, idsWith('fail', unscheduled), idsWith('unknown', unscheduled)],
    [1, ['scheduler'], ['new-pods']],
    told(unscheduled),
  );

  await lab.onNode('cp1', `sed -i /--no-such-flag/d ${MANIFESTS}/kube-scheduler.yaml`);
  await lab.onNode('cp1', `mv ${MANIFESTS}/kube-controller-manager.yaml /root`);
  await awaitOn('cp1', '! pgrep -x kube-controller && pgrep -x kube-scheduler');
  const uncontrolled = await lab.json(['check']);
  t.deepEqual([uncontrolled.exitCode, idsWith('fail', uncontrolled)], [1, ['controller-manager']], told(uncontrolled));
  t.like(await lab.json(['diagnose']), { exitCode: 1 });
  await lab.onNode('cp1', `mv /root/kube-controller-manager.yaml ${MANIFESTS}`);
  await recovers(t);
});

test('a node whose kube-proxy has stopped fails, though its old rules still work', async (t) => {
  // A container's processes are only its own.
  await lab.onNode('w1', 'pkill -STOP -x kube-proxy');
  const result = await lab.json(['check']);
  const [finding] = (await lab.json(['diagnose'])).findings;
  t.like(finding, { cause: 'kube-proxy-broken', confidence: 'certain', nodes: ['w1'] });
  await followFix(lab, finding);
  t.deepEqual([result.exitCode, idsWith('fail', result)], [1, ['kube-proxy']], told(result));
  t.regex(checkIn(result, 'kube-proxy').detail, /^w1: a new service does not respond/);
  await recovers(t);
});

// After an outage of this length, the clients retry as slowly as they can.
const OUTAGE_MS = 80_000;

test('after an outage of the API server, `check` says why it fails, and `up` restarts the clients', async (t) => {
  await lab.onNode('cp1', `mv ${MANIFESTS}/kube-apiserver.yaml /root`);
  await delay(OUTAGE_MS);
  await lab.onNode('cp1', `mv /root/kube-apiserver.yaml ${MANIFESTS}`);
  await awaitOn('cp1', 'curl -skf https://127.0.0.1:6443/livez');
  t.regex((await lab(['check'])).stdout, /could not reach the API server until \d+ s ago.*\n.* run `lab up`/);
  assertAllPass(t, await lab.json(['up']));
});

for (const [up, down, LAB_PATIENCE] of [
  [1, 1, '1'],
  [1, 1, '3'],
  [4, 3, '1'],
]) {
  test(`a tunnel that is up for ${up} s and down for ${down} s fails, with timeouts times ${LAB_PATIENCE}`, async (t) => {
    const flap = `while :; do nft '${TUNNEL_INPUT}; add rule ip cut cut udp dport 8472 drop'; sleep ${down}; nft delete table ip cut; sleep ${up}; done`;
    t.teardown(() => lab.onNode('w1', 'systemctl stop flap; nft delete table ip cut || true'));
    await lab.onNode('w1', `systemd-run --unit flap sh -c "${flap}"`);
    const result = await lab.json(['check'], { env: { LAB_PATIENCE } });
    t.like(result, { exitCode: 1 }, told(result));
    t.true(idsWith('fail', result).includes('pod-to-pod'), told(result));
  });
}

test('one lost packet, and an outage that ends, fail nothing', async (t) => {
  const once = 'udp dport 8472 limit rate 1/hour burst 1 packets counter drop';
  t.teardown(() => lab.onNode('w1', 'nft delete table ip cut'));
  await lab.onNode('w1', `nft '${TUNNEL_INPUT}; add rule ip cut cut ${once}'`);
  assertAllPass(t, await lab.json(['check']));
  t.regex(await lab.onNode('w1', 'nft list table ip cut'), /counter packets 1 /);

  await lab.onNode('w1', `nft 'add rule ip cut cut udp dport 8472 limit rate 1/hour burst 30 packets drop'`);
  assertAllPass(t, await lab.json(['up']));
});

test('`dns-outside` fails until CoreDNS can resolve an outside name', async (t) => {
  process.env.LAB_HOME = lab.home;
  const opened = await Lab.open('verdicts');
  const api = await Api.open(opened);
  t.teardown(() => api.close());
  const check = () =>
    withConnections(opened, Boolean, async (connections) => {
      const cluster = await viewCluster(api, opened.plan, '', connections);
      return (await runRound([dnsOutside], cluster, { lab: opened, connections, seconds: 2 }))[0];
    });
  const failed = await check();
  t.is(failed.status, 'fail');
  t.regex(failed.detail, /example.com resolves on this computer, but not in the pod/);

  const config = JSON.parse(await lab.kubectl('-n', 'kube-system', 'get', 'configmap', 'coredns', '-o', 'json'));
  config.data.Corefile += 'example.com {\n  hosts {\n    203.0.113.10 example.com\n  }\n}\n';
  await lab(['kubectl', '--', 'replace', '-f', '-'], { input: JSON.stringify(config) });
  await lab.kubectl('-n', 'kube-system', 'rollout', 'restart', 'deployment/coredns');
  t.like(await retryUntil(check, ({ status }) => status === 'pass', { seconds: 60 }), { status: 'pass' });
  await recovers(t);
});

test('`diagnose` exits 3 when nodes cannot be read', async (t) => {
  const { stdout } = await lab(['kubeconfig']);
  const folder = path.dirname(stdout);
  const { forwards } = await lab.json(['status']);
  const hosts = forwards
    .filter(({ guest }) => guest === 22)
    .map(({ node, host }) => `Host ${node}\n  Port ${host}\n  User ${node === 'cp1' ? 'lab' : 'nobody'}\n`);
  const common = `Host *\n  HostName 127.0.0.1\n  IdentityFile "${folder}/keys/client"\n  IdentitiesOnly yes\n  StrictHostKeyChecking accept-new\n  UserKnownHostsFile "${lab.folder}/known"\n`;
  await writeFile(path.join(lab.folder, 'ssh-config'), [...hosts, common].join(''));
  const result = await lab.json(['diagnose', '--ssh-config', 'ssh-config']);
  t.like(result, { exitCode: 3, ok: false, unexplained: [] }, told(result));
  t.deepEqual(
    result.unseen.map(({ source }) => source),
    ['w1', 'w2'],
  );
});

test('an IPv6 address that the certificate holds is no missing name', async (t) => {
  const config = '/home/lab/.kube/config';
  await lab.onNode('cp1', `cp -a ${config} /etc/kubernetes/pki/apiserver.{crt,key} /root`);
  t.teardown(() => lab.onNode('cp1', `cp -a /root/config ${config}; cp -a /root/apiserver.* /etc/kubernetes/pki`));
  await lab.onNode('cp1', `sed -i 's#server: .*#server: https://[fd00:56::11]:6443#' ${config}`);
  const [missing] = (await lab.json(['diagnose'])).findings;
  t.like(missing, { cause: 'cert-san-missing' });
  t.true(missing.evidence.some(({ text }) => text === 'it connects to fd00:56::11'));

  await lab.onNode('cp1', missing.steps[0].run.slice(0, 2).join('\n'));
  t.deepEqual(faultsIn(await lab.json(['diagnose'])), []);
});

test('`break` asks before it rebuilds the cluster, and `grade` holds no unknown check against a repair', async (t) => {
  const refused = await lab(['break', 'pod-cidr-missing']);
  t.is(refused.exitCode, 2);
  t.regex(refused.stderr, /Every Kubernetes object[\s\S]*--yes/);
  t.regex((await lab(['hint'])).stderr, /No scenario has been applied/);

  t.is((await lab(['break', 'kubeconfig-missing'])).exitCode, 0);
  t.like(await lab.json(['fix']), { exitCode: 0, verdict: 'repaired' });
  await lab.onNode('w2', 'mv /usr/bin/curl /root');
  t.teardown(() => lab.onNode('w2', 'mv /root/curl /usr/bin'));
  const { exitCode, stdout } = await lab(['grade']);
  t.is(exitCode, 3, stdout);
  t.regex(stdout, /The result is unknown/);
});

test('a NIC that is down is named as that, and its fix works', async (t) => {
  await lab.onNode('cp1', 'ip link set eth1 down');
  const diagnosis = await lab.json(['diagnose']);
  t.deepEqual(faultsIn(diagnosis), ['nic-down'], told(diagnosis));
  t.like(diagnosis.findings[0], { confidence: 'certain', nodes: ['cp1'] });
  await lab.onNode('cp1', diagnosis.findings[0].steps[0].run.join('\n'));
  await recovers(t);
});

test('`check` runs a second round only if that could pass', async (t) => {
  const roundsWith = async (scenario) => {
    await lab.json(['break', scenario]);
    t.is((await lab(['check'], { env: { LAB_PATIENCE: '1' } })).exitCode, 1);
    const log = await readFile(path.join(lab.home, 'labs/verdicts/lab.log'), 'utf8');
    assertAllPass(t, await lab.json(['fix']));
    return log.slice(log.lastIndexOf(' lab check\n')).match(/ w1# bash$/gm).length;
  };
  t.is(await roundsWith('cni-wrong-interface'), 1);
  t.is(await roundsWith('firewall-blocks-overlay'), 2);
});

for (const [id, byHand] of [
  ['etcd-data-corrupt', BY_HAND['etcd-data-corrupt']],
  ['firewall-blocks-api', [[/^grep -rlis.*\n.*/, 'systemctl disable --now api-firewall']]],
]) {
  test(`\`grade\` passes a repair that has just ended a long outage: ${id}`, async (t) => {
    t.like(await lab.json(['break', id, '--yes']), { exitCode: 0 });
    await delay(OUTAGE_MS);
    const [finding] = (await lab.json(['diagnose'])).findings;
    await followFix(lab, finding, byHand);
    await awaitOn('cp1', 'curl -skf https://127.0.0.1:6443/readyz');
    const graded = await lab.json(['grade']);
    t.is(graded.verdict, 'repaired', told(graded));
  });
}
