import test from 'ava';
import { explain } from '../../../dist/diagnosis/explain/index.js';
import {
  coreDns,
  firmCauses,
  lines,
  NO_CNI,
  SERVICE_TIMEOUT,
  STOCK_FLANNEL,
  SYSTEM_PODS,
  verdicts,
} from './helpers.js';

const init = (range) => `kubeadm init --pod-network-cidr=${range}`;

test('a pod range beside a stock flannel manifest is a mismatch before any log says so', (t) => {
  const [finding] = explain(lines(init('172.17.0.1/16'), STOCK_FLANNEL)).findings;
  t.like(finding, { cause: 'pod-cidr-mismatch', confidence: 'likely' });
  t.is(finding.evidence.at(-1).text, "172.17.0.0/16 is not inside the pod network's range 10.244.0.0/16.");
  t.deepEqual(verdicts(lines(init('10.244.0.1/16'), STOCK_FLANNEL)), []);
});

test('a manifest that was edited to match is no mismatch', (t) => {
  t.deepEqual(verdicts(lines(init('172.17.0.0/16'), STOCK_FLANNEL, '"Network": "172.17.0.0/16",')), []);
});

for (const [place, text] of Object.entries({
  prose: 'My master is at 192.168.56.10 and the worker is next to it.',
  'a LAN in prose': 'The home network is 192.168.1.0/24.',
  'a Vagrantfile': 'node.vm.network "private_network", ip: "192.168.56.11"',
  'a Vagrantfile with a loop': 'node.vm.network :private_network, ip: "192.168.56.#{10 + i}"',
  'ip address': '    inet 192.168.56.11/24 brd 192.168.56.255 scope global eth1',
  'ip -brief': 'eth1   UP   192.168.56.11/24',
  'ip route': '192.168.56.0/24 dev eth1 proto kernel scope link src 192.168.56.11',
  'a table of nodes': 'w1   Ready   <none>   5m   v1.30.1   192.168.56.11   <none>',
  'a connection': 'The connection to the server 192.168.56.10:6443 was fine',
  'a join command': 'kubeadm join 192.168.56.10:6443 --token x',
  'a Markdown table': '| name | host network |\n|---|---|\n| a | 192.168.56.11 |',
})) {
  test(`an overlap is found with an address from ${place}`, (t) => {
    t.deepEqual(firmCauses(lines(init('192.168.0.0/16'), text)), ['cidr-overlap']);
    t.deepEqual(firmCauses(lines(init('10.244.0.0/16'), text)), []);
  });
}

for (const [what, text] of Object.entries({
  'a tunnel': '    inet 192.168.5.1/24 scope global cni0',
  'a pod in prose': 'The pod on node1 is 192.168.5.7 and it is fine.',
  'a line that is commented out': '# config.vm.network "private_network", ip: "192.168.33.10"',
  "a pod's own NIC": '$ kubectl exec web -- ip a\n    inet 192.168.5.7/24 scope global eth0',
})) {
  test(`the address of ${what} is no overlap`, (t) => t.deepEqual(verdicts(lines(init('192.168.0.0/16'), text)), []));
}

test("a pod range overlaps the Services' range, stated or default", (t) => {
  t.deepEqual(firmCauses(`${init('172.16.0.0/12')} --service-cidr=172.20.0.0/16`), ['cidr-overlap']);
  t.deepEqual(firmCauses(init('10.100.0.0/16')), ['cidr-overlap']);
  t.deepEqual(firmCauses(`${init('10.100.0.0/16')} --service-cidr=172.20.0.0/16`), []);
});

test('CoreDNS Pending in a full listing without a pod network means that there is none', (t) => {
  const listing = lines(coreDns('Pending'), SYSTEM_PODS);
  t.is(verdicts(lines('$ kubectl get pods -A', listing))[0], 'likely cni-not-installed');
  t.is(verdicts(lines('$ kubectl get pods -A | grep kube-system', listing))[0], 'possible cni-not-installed');
  t.notRegex(`${verdicts(lines(listing, 'kube-flannel kube-flannel-ds-8s2kd 1/1 Running 0 2m'))}`, /cni-not-installed/);
});

for (const symptom of [SERVICE_TIMEOUT, NO_CNI]) {
  test(`"${symptom.slice(-26)}" alone gives only possible causes`, (t) => {
    const { findings, decided } = explain(symptom);
    t.false(decided);
    t.true(findings.length >= 3);
    t.deepEqual([...new Set(findings.map(({ confidence }) => confidence))], ['possible']);
  });
}

test('circumstances reorder the possible causes', (t) => {
  const first = (words) => verdicts(lines(words, SERVICE_TIMEOUT))[0];
  t.is(first('Help!'), 'possible kube-proxy-broken');
  t.is(first('It is a Vagrant setup.'), 'possible service-route-missing');
  t.is(first('firewalld is enabled on the nodes.'), 'likely firewall-blocks-api');
  t.is(first('firewalld is disabled on the nodes.'), 'possible kube-proxy-broken');
});

const TAINTED =
  'Warning FailedScheduling 50m default-scheduler 0/1 nodes are available: 1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }.';

test('an event that no longer applies is not a finding', (t) => {
  t.deepEqual(verdicts(TAINTED), ['certain control-plane-taint']);
  t.deepEqual(verdicts(lines(TAINTED, 'Normal Started 3m kubelet Started container web')), []);
  t.deepEqual(verdicts(lines(TAINTED, 'Events:', 'Normal Started 3m kubelet Started container db')), [
    'certain control-plane-taint',
  ]);
});

test("a control plane's taint is not blamed for what the workers refuse", (t) => {
  t.deepEqual(verdicts(`${TAINTED.replace('0/1', '0/3')} 2 Insufficient memory.`), []);
});

test('a harmless warning comes last, also after a suspicion', (t) => {
  const warning = 'Warning DNSConfigForming 1m kubelet Nameserver limits were exceeded';
  t.is(verdicts(lines(warning, SERVICE_TIMEOUT)).at(-1), 'note too-many-nameservers');
});

test('a consequence is listed under its cause', (t) => {
  const upstream = '[ERROR] plugin/errors: 2 example.org. A: read udp 192.168.7.3:4410->192.168.1.1:53: i/o timeout';
  const [finding] = explain(lines(init('192.168.0.0/16'), upstream)).findings;
  t.like(finding, { cause: 'cidr-overlap', consequences: [{ cause: 'dns-upstream-unreachable' }] });
});

test('a range from an earlier attempt is not compared with the last one', (t) => {
  const node = 'eth1 UP 192.168.56.10/24';
  t.deepEqual(verdicts(lines(node, init('192.168.0.0/16'), 'kubeadm reset', init('10.244.0.0/16'), STOCK_FLANNEL)), []);
});

test('an error that the author has fixed does not rank above a later error', (t) => {
  const post = (words) =>
    verdicts(lines('[ERROR Swap]: running with swap on is not supported', '', words, SERVICE_TIMEOUT));
  t.is(post('I fixed that, but the pods cannot start:').at(-1), 'note swap-enabled');
  t.is(post('I fixed that, but the pods cannot start:')[0], 'possible kube-proxy-broken');
  t.deepEqual(post('I thought that I fixed it, and there is also:'), ['certain swap-enabled']);
});

test('a command that is typed again is the last attempt', (t) => {
  const [wrong, right] = [init('10.10.0.0/16'), init('10.244.0.0/16')];
  t.deepEqual(verdicts(lines(right, wrong, right, STOCK_FLANNEL)), []);
});

for (const handover of [
  'bob commented on Mar 3',
  'commented',
  'Reply 2 (bob): hello',
  'Same here, on another setup.',
  'On Tue, 3 Mar 2020, Bob wrote:',
  'I have the same problem.',
]) {
  test(`facts on either side of "${handover}" make only a suspicion`, (t) => {
    t.deepEqual(verdicts(lines(init('192.168.0.0/16'), '', handover, 'eth1 UP 192.168.56.10/24')), [
      'possible cidr-overlap',
    ]);
  });
}

test("someone else's error is not certain of the asker's cluster", (t) => {
  const found = verdicts(lines(NO_CNI, '', 'Me too, and my log has:', 'node "n1" pod cidr not assigned'));
  t.is(found[0], 'likely pod-cidr-missing');
  t.true(found.includes('possible cni-not-installed'));
});

for (const [what, text] of Object.entries({
  nothing: '',
  'another subject': 'My printer cannot reach the internet, and DNS lookups fail in the container it came in.',
  'a cluster that works': 'Pods on different nodes reach each other with no problem.',
  'a search for a message': '$ journalctl -u kubelet | grep "running with swap on is not supported"',
  "Calico's own rule": '-A cali-INPUT -p udp -m udp --dport 4789 -m comment --comment "cali:x" -j DROP',
  'a reason of another kind': lines(coreDns('CrashLoopBackOff'), 'Reason: OOMKilled'),
  "a webhook's certificate": 'failed calling webhook: x509: certificate is valid for a.svc, not b.svc',
})) {
  test(`${what} gets no guess`, (t) => t.deepEqual(verdicts(text), []));
}
