import test from 'ava';
import { planOnThisHost } from '../../../dist/app/actions/planning.js';
import { parseLabFile } from '../../../dist/config/labfile/index.js';
import { describeProblem } from '../../../dist/config/labfile/problem.js';
import { planned, planOf } from '../../helpers/plans.js';

const HOST_ONLY = 'network:\n  mode: host-only\n';
const VPN = { hostRoutes: [{ range: '192.168.0.0/16', device: 'tun0' }] };

// The lab file, then for each problem its id, line and suggestion.
const CASES = {
  'pods contain the nodes': ['network:\n  pods: 192.168.0.0/18', [['range-overlap', 2, '10.244.0.0/16']]],
  'pods lie in the services': ['network:\n  pods: 10.100.0.0/16', [['range-overlap', 2, '10.244.0.0/16']]],
  'written nodes lie in the default pods': [
    'network:\n  nodes: 10.244.1.0/24',
    [['range-overlap', 2, '192.168.56.0/24']],
  ],
  'nodes are on the NAT network': ['network:\n  nodes: 10.0.2.0/24', [['nat-overlap', 2, '192.168.56.0/24']]],
  "nodes are on libvirt's network": ['network:\n  nodes: 192.168.121.0/24', [['nat-overlap', 2, '192.168.56.0/24']]],
  'host bits are set': ['network:\n  pods: 10.50.1.0/16', [['host-bits-set', 2, '10.50.0.0/16']]],
  'host bits hide an overlap': [
    'network:\n  pods: 10.0.1.0/16',
    [
      ['host-bits-set', 2, '10.244.0.0/16'],
      ['nat-overlap', 2, '10.244.0.0/16'],
    ],
  ],
  'pods have room for two nodes': ['network:\n  pods: 10.50.0.0/23', [['pod-range-size', 2, '10.244.0.0/16']]],
  'services are too many': ['network:\n  services: 10.96.0.0/11', [['service-range-size', 2, '10.96.0.0/12']]],
  'services are too few': ['network:\n  services: 10.96.0.0/29', [['service-range-size', 2, '10.96.0.0/12']]],
  'the node range is too small': ['network:\n  nodes: 192.168.56.0/30', [['node-range-size', 2, '192.168.56.0/24']]],
  'a range is loopback': ['network:\n  pods: 127.1.0.0/16', [['reserved-range', 2, '10.244.0.0/16']]],
  'a range has no prefix': ['network:\n  pods: 10.50.0.0', [['invalid-range', 2, '10.244.0.0/16']]],
  'a range has a leading zero': ['network:\n  pods: 010.50.0.0/16', [['invalid-range', 2, '10.244.0.0/16']]],
  "an address is another node's": [
    'nodes:\n  w1:\n    address: 192.168.56.11',
    [['duplicate-address', 3, '192.168.56.2']],
  ],
  "an address is the host's": ['nodes:\n  w1: {address: 192.168.56.1}', [['reserved-address', 2, '192.168.56.2']]],
  'an address is the broadcast': ['nodes:\n  w1: {address: 192.168.56.255}', [['reserved-address', 2, '192.168.56.2']]],
  'an address is elsewhere': ['nodes:\n  w1: {address: 10.1.1.1}', [['address-outside-range', 2, '192.168.56.2']]],
  'a node does not exist': ['nodes:\n  w3: {cpus: 2}', [['unknown-node', 2, undefined]]],
  'Kubernetes is too old': ['\nkubernetes: 1.30', [['kubernetes-too-old', 2, '1.36']]],
  'the source lacks the version': [
    'kubernetes: "1.36"',
    [['kubernetes-unavailable', 1, '1.34']],
    { source: 'packages' },
  ],
  'the control plane is small': [
    'resources:\n  controlPlane:\n    cpus: 1\n    memory: 1G',
    [
      ['node-undersized', 3, 2],
      ['node-undersized', 4, 2048],
    ],
  ],
  'both workers are small, which is one mistake': [
    'resources:\n  worker: {memory: 256}',
    [['node-undersized', 2, 1024]],
  ],
  'a resolver is loopback': ['network:\n  dns:\n    - 9.9.9.9\n    - 127.0.0.53', [['coredns-loop', 4, undefined]]],
  'a resolver is multicast': ['network:\n  dns: [224.0.0.251]', [['invalid-address', 2, undefined]]],
  'a resolver is the broadcast address': ['network:\n  dns: [255.255.255.255]', [['invalid-address', 2, undefined]]],
  "pods' MTU is too small for IPv6": [
    'cni: calico\nnetwork:\n  dualStack: true\n  mtu: 1330',
    [['conflicting-keys', 4, 1350]],
  ],
  "flannel's backend is set for another CNI": [
    'cni: vxlan\nflannel: {backend: host-gw}',
    [['unused-key', 2, undefined]],
  ],
  'Calico is set up but not chosen': ['calico: {encapsulation: vxlan}', [['unused-key', 1, undefined]]],
  'IPv6 ranges lack dualStack': ['network:\n  ipv6: {pods: "fd00:244::/56"}', [['unused-key', 2, undefined]]],
  'a bare lab has manifests': ['bare: true\nmanifests: [a.yaml]', [['unused-key', 2, undefined]]],
  'a misspelt CNI has its settings': ['cni: calic\ncalico: {encapsulation: ipip}', [['invalid-value', 1, 'calico']]],
  'memory has the wrong unit': ['resources:\n  controlPlane: {memory: 2048GB}', [['invalid-value', 2, 2048]]],
  'the CNI is misspelt': ['cni: flanel', [['invalid-value', 1, 'flannel']]],
  'a port is forwarded twice': [
    'ports:\n  - {guest: 1, host: 80}\n  - {guest: 2, host: 80}',
    [['duplicate-port', 3, undefined]],
  ],
  'a box has no checksum': ['box:\n  url: https://example.org/a.box', [['invalid-box', 2, undefined]]],
  'an image is nonsense': ['images:\n  probe: $(reboot)', [['invalid-image', 2, undefined]]],
  'containers are to boot Flatcar': ['os: flatcar', [['needs-vms', 1, undefined]], { provider: 'container' }],
  'VirtualBox forbids the range': [
    `${HOST_ONLY}  nodes: 172.20.0.0/24`,
    [['hostonly-range-refused', 3, '192.168.56.0/24']],
    { hostOnlyRanges: ['192.168.56.0/21'] },
  ],
  'a VPN has the default range': [HOST_ONLY, [['host-route-overlap', 1, '10.0.0.0/24']], VPN],
};

for (const [title, [yaml, expected, environment]] of Object.entries(CASES)) {
  test(`plan reports a problem when ${title}`, (t) => {
    const { problems } = planned(yaml, environment);
    t.deepEqual(
      problems.map(({ id, line, suggestion }) => [id, line, suggestion]),
      expected,
    );
  });
}

test('a file that lists every default, as in a kit, has no unused key, and neither has an empty one', (t) => {
  t.deepEqual(planned(JSON.stringify(parseLabFile('cni: vxlan\nbare: true', 'a.yaml').spec)).problems, []);
  t.deepEqual(planned('calico:\nnetwork:\n  ipv6:').problems, []);
});

test('a duplicate key is named, with both its lines', (t) => {
  const { problems } = planned('network:\n  mtu: 1400\n  # why\n  "mtu": 1450\nworkers: 1');
  t.like(problems, [{ line: 4, message: '`mtu` is set twice, on lines 2 and 4.' }]);
});

test('a missing file is found before anything boots, unless the lab does not use it', async (t) => {
  const missingIn = async (yaml) =>
    (await planOnThisHost(parseLabFile(yaml, 'a.yaml'), {})).problems.map(({ id, path }) => `${id} ${path.join('.')}`);
  const box = `box: {url: ./no.qcow2, checksum: ${'a'.repeat(64)}}`;
  t.deepEqual(await missingIn(`cni: calico\ncalico: {manifest: no.yaml}\nextraImages: [busybox, no.tar]\n${box}`), [
    'missing-file extraImages.1',
    'missing-file calico.manifest',
    'missing-file box.url',
  ]);
  t.deepEqual(await missingIn('images: {flannel: no.tar}'), ['missing-file images.flannel']);
  t.deepEqual(await missingIn('cni: vxlan\nimages: {flannel: no.tar}'), []);
});

test("an internal network ignores the host's routes or VirtualBox's list", (t) => {
  t.deepEqual(planned('', { ...VPN, hostOnlyRanges: [] }).problems, []);
});

test("another provider's NAT range is free", (t) => {
  t.deepEqual(planned('network: {nodes: 10.0.2.0/24}', { provider: 'libvirt' }).problems, []);
});

test('syntax and planning problems are reported together, in the order of their lines', (t) => {
  const { problems } = planned('wokers: 2\ncni: weave\nkubernetes: 1.30\nnetwork:\n  pods: 10.0.1.0/16\n');
  t.snapshot(problems.map((problem) => describeProblem(problem, 'my-lab.yaml')).join('\n'));
});

test('the default plan has the addresses that the docs name', (t) => {
  t.like(planOf(''), {
    kubernetes: '1.36.4',
    nodes: [
      { name: 'cp1', role: 'control-plane', address: '192.168.56.11' },
      { name: 'w1', role: 'worker', address: '192.168.56.21' },
      { name: 'w2', role: 'worker', address: '192.168.56.22' },
    ],
    network: { clusterDns: '10.96.0.10' },
    api: { serviceAddress: '10.96.0.1' },
  });
});

test('a small node range is filled from its second address', (t) => {
  const addresses = planOf('network: {nodes: 172.20.0.8/29}').nodes.map(({ address }) => address);
  t.deepEqual(addresses, ['172.20.0.10', '172.20.0.11', '172.20.0.12']);
});

test('images from packages never have upstream names, and an override keeps only a name that kubeadm composes', (t) => {
  const { images } = planOf('images: {flannel: f.tar, probe: busybox, etcd: e.tar}', { source: 'packages' });
  const references = Object.fromEntries(images.map(({ name, reference }) => [name, reference]));
  t.like(references, {
    'kube-apiserver': 'localhost/lab/kube-apiserver:v1.34.3',
    etcd: 'localhost/lab/etcd:3.5.16',
    flannel: 'localhost/lab/flannel:supplied',
    probe: 'docker.io/library/busybox:latest',
  });
});
