import test from 'ava';
import { posterLab } from '../../../dist/diagnosis/explain/index.js';
import { coreDns, firmCauses, lines, NO_CNI, STOCK_FLANNEL, SYSTEM_PODS, verdicts } from './helpers.js';

const serviceTimeout = lines(
  'Three CoreOS machines under Vagrant. The API answers on 172.17.4.101:443, but a pod gets:',
  'Using autodetected IPv4 address on interface eth0: 10.0.2.15/24',
  'Get https://10.3.0.1:443/api/v1/pods: dial tcp 10.3.0.1:443: i/o timeout',
);

test('a timeout on the service address beside a NAT NIC names the NIC and both other possible causes', (t) => {
  t.deepEqual(verdicts(serviceTimeout).slice(0, 3), [
    'likely cni-wrong-interface',
    'possible service-route-missing',
    'possible kube-proxy-broken',
  ]);
});

test("kube-proxy's own log decides the cause", (t) => {
  const log = lines(
    '$ kubectl logs kube-proxy-w1',
    'Get http://127.0.0.1:8080/api/v1/services: dial tcp 127.0.0.1:8080: getsockopt: connection refused',
  );
  t.is(verdicts(lines(serviceTimeout, log))[0], 'certain kube-proxy-broken');
});

test('where nothing crosses nodes, flannel comes before the address that the kubelets share', (t) => {
  const post = lines(
    'All pods are Running, but I cannot reach a pod on another node.',
    'kube-system kube-flannel-ds-a 1/1 Running 0 5m 10.0.2.15 cp1',
    'kube-system kube-flannel-ds-b 1/1 Running 0 5m 10.0.2.15 w1',
  );
  t.deepEqual(firmCauses(post), ['cni-wrong-interface', 'kubelet-wrong-node-ip']);
});

test('a fix whose range overlaps the node network ranks above the fault that it fixed', (t) => {
  const before = lines(coreDns('ContainerCreating'), 'network: no podCidr for node w1', 'Node: w1/10.0.2.4');
  t.is(verdicts(before)[0], 'certain pod-cidr-missing');
  t.is(
    verdicts(lines(before, `kubectl patch node w1 -p '{"spec":{"podCIDR":"10.0.1.0/16"}}'`))[0],
    'likely cidr-overlap',
  );
});

const rejectedConfig = lines(
  'CentOS 7 with 2 ethernet interfaces: eth0 is 172.xxx.xxx.xxx and eth1 is 10.2.10.7.',
  'kubeadm init --apiserver-advertise-address=10.2.10.7 --pod-network-cidr=172.17.0.1/16',
  STOCK_FLANNEL,
  'cp1 NotReady master 25m v1.16.0 172.xxx.xxx.xxx',
  coreDns('Pending'),
  SYSTEM_PODS,
  'kube-system kube-flannel-ds-amd64-w7j5f 1/1 Running 0 9m',
  'Error validating CNI config: [plugin flannel does not support config version ""]',
  NO_CNI,
);

test('a rejected config comes first, with the faults that wait behind it', (t) => {
  t.deepEqual(verdicts(rejectedConfig), [
    'certain cni-version-missing',
    'likely pod-cidr-mismatch',
    'possible kubelet-wrong-node-ip',
  ]);
});

test('a loop is found among two unrelated errors', (t) => {
  const post = lines(
    coreDns('CrashLoopBackOff'),
    "Warning FailedScheduling 31m default-scheduler 0/1 nodes are available: 1 node(s) had taints that the pod didn't tolerate.",
    'Warning DNSConfigForming 2m kubelet Nameserver limits were exceeded, some nameservers have been omitted, the applied nameserver line is: 127.0.1.1 10.1.0.2 10.1.0.3',
  );
  t.is(verdicts(post)[0], 'likely coredns-loop');
  t.deepEqual(verdicts(lines(post, '[FATAL] plugin/loop: Loop (127.0.0.1:5353 -> :53) detected for zone "."')), [
    'certain coredns-loop',
    'note too-many-nameservers',
  ]);
});

test("the poster's lab keeps the mistakes, in normal form", (t) => {
  const { symptom, ...lab } = posterLab(rejectedConfig);
  t.deepEqual(lab, {
    controlPlanes: 1,
    workers: 0,
    cni: 'flannel',
    kubernetes: '1.16',
    nodes: '10.2.10.0/24',
    pods: '172.17.0.0/16',
    services: undefined,
    cniRange: '10.244.0.0/16',
  });
  t.deepEqual(
    symptom.map(({ line }) => line),
    [4, 5, 11, 12],
  );
});

test('nodes are counted from prose, and undefined if the text does not say', (t) => {
  const counts = (text) => ['controlPlanes', 'workers'].map((key) => posterLab(text)[key]);
  t.deepEqual(counts('I have one master and two workers.'), [1, 2]);
  t.deepEqual(counts('I have 1 master and 3 nodes.'), [1, 3]);
  t.deepEqual(counts('Three Vagrant boxes, and it is broken.'), [1, 2]);
  t.deepEqual(counts('It is a single-node cluster.'), [1, 0]);
  t.deepEqual(counts('It fails on v1.30 and the node is NotReady.'), [undefined, undefined]);
});
