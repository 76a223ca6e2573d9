// Calico's agents are not run: their images are stand-ins. What it would be told is read back from a real API server.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { parseAllDocuments } from 'yaml';
import { renderLab } from '../../dist/config/render/index.js';
import { retryUntil } from '../../dist/util/wait.js';
import { containerLab, idsWith } from '../helpers/cluster.js';
import { checkout } from '../helpers/command.js';
import { noClusters, unless } from '../helpers/host.js';
import { planOf } from '../helpers/plans.js';
import { testBundle } from '../helpers/tools.js';

const manifest =
  process.env.LAB_TEST_CALICO_MANIFEST ?? path.join(checkout, '../shared/data/calico-v3.32.1/calico.yaml');
const test = unless(
  ava,
  noClusters,
  !existsSync(manifest) && "LAB_TEST_CALICO_MANIFEST must name Calico's calico.yaml",
);
const lab = containerLab();
const RANGES = 'nodes: 192.168.60.0/24, pods: 172.30.0.0/16';

ava.after.always(() => lab.destroyAll());

/** The settings as the calico-node container would get them, whichever object they come from. */
async function readBack() {
  const get = async (object) => JSON.parse(await lab.kubectl('-n', 'kube-system', 'get', object, '-o', 'json'));
  const [{ spec }, config, endpoint] = await Promise.all(
    ['daemonset/calico-node', 'configmap/calico-config', 'configmap/kubernetes-services-endpoint'].map(get),
  );
  const {
    containers: [node],
    initContainers,
  } = spec.template.spec;
  const own = node.env.map(({ name, value, valueFrom }) => [
    name,
    value ?? config.data[valueFrom.configMapKeyRef?.key],
  ]);
  return {
    ...(node.envFrom[0].configMapRef.name === endpoint.metadata.name && endpoint.data),
    ...Object.fromEntries(own),
    asksBird: [node.livenessProbe, node.readinessProbe].map(({ exec }) => exec.command.join().includes('bird')),
    images: [...new Set([node, ...initContainers].map(({ image }) => image))].sort(),
    ipam: JSON.parse(config.data.cni_network_config.replace('__CNI_MTU__', '0')).plugins[0].ipam,
  };
}

async function applyAndRead(yaml) {
  const input = renderLab(planOf(`cni: calico\n${yaml}`))['manifests/calico/kustomization.yaml'];
  const script =
    'cat >/etc/lab/cni/kustomization.yaml; kubectl --kubeconfig /etc/kubernetes/admin.conf apply -k /etc/lab/cni';
  const { failed, all } = await lab(['ssh', 'cp1', '--', 'sudo', 'bash', '-ec', script], { input });
  if (failed) throw new Error(all);
  return readBack();
}

test("a bare lab gets the patched manifest, which the API server takes with the plan's values", async (t) => {
  const standIn = JSON.stringify(path.join((await testBundle()).dir, 'images/pause.tar'));
  const images = ['node', 'cni', 'kube-controllers'].map((name) => `calico-${name}: ${standIn}`);
  const yaml = `cni: calico\nbare: true\nworkers: 1\ncalico: {manifest: ${JSON.stringify(manifest)}}\nnetwork: {${RANGES}}\nimages: {${images}}`;
  await writeFile(path.join(lab.folder, 'calico.yaml'), yaml);
  t.like(await lab.json(['up', 'calico.yaml']), { exitCode: 0 });
  await lab.onNode(
    'cp1',
    `kubeadm init --config /etc/lab/kubeadm.yaml
    kubectl --kubeconfig /etc/kubernetes/admin.conf apply -f /etc/lab/cni.yaml`,
  );
  t.like(await readBack(), {
    CALICO_IPV4POOL_CIDR: '172.30.0.0/16',
    IP_AUTODETECTION_METHOD: 'cidr=192.168.60.0/24',
    KUBERNETES_SERVICE_HOST: '192.168.60.11',
    KUBERNETES_SERVICE_PORT: '6443',
    CALICO_NETWORKING_BACKEND: 'vxlan',
    CALICO_IPV4POOL_VXLAN: 'Always',
    CALICO_IPV4POOL_IPIP: 'Never',
    FELIX_VXLANMTU: '1450',
    asksBird: [false, false],
    images: ['localhost/lab/calico-cni:supplied', 'localhost/lab/calico-node:supplied'],
  });
  const objects = async (text) => parseAllDocuments(await text).filter((document) => document.get('kind')).length;
  t.is(await objects(lab.onNode('cp1', 'cat /etc/lab/cni.yaml')), (await objects(readFile(manifest, 'utf8'))) + 1);
});

test('IPIP and plain BGP bring BIRD back, each with its own MTU', async (t) => {
  const bgp = { CALICO_NETWORKING_BACKEND: 'bird', CALICO_IPV4POOL_VXLAN: 'Never', asksBird: [true, true] };
  t.like(await applyAndRead('calico: {encapsulation: ipip}\nnetwork: {mtu: 1400}'), {
    ...bgp,
    CALICO_IPV4POOL_IPIP: 'Always',
    FELIX_IPINIPMTU: '1380',
    images: ['quay.io/calico/cni:v3.32.1', 'quay.io/calico/node:v3.32.1'],
  });
  t.like(await applyAndRead('calico: {encapsulation: none}'), {
    ...bgp,
    CALICO_IPV4POOL_IPIP: 'Never',
    FELIX_IPINIPMTU: '1500',
  });
});

test('a dual-stack lab has an IPv6 pool, and tells the plugin to use it', async (t) => {
  t.like(await applyAndRead('network: {dualStack: true}'), {
    IP6: 'autodetect',
    IP6_AUTODETECTION_METHOD: 'cidr=fd00:56::/64',
    CALICO_IPV6POOL_CIDR: 'fd00:244::/56',
    FELIX_IPV6SUPPORT: 'true',
    FELIX_VXLANMTU: '1430',
    ipam: { assign_ipv4: 'true', assign_ipv6: 'true' },
  });
});

test('the policy check fails on a network that enforces nothing, and passes once the port is closed', async (t) => {
  await lab.onNode('cp1', 'install -D -o lab /etc/kubernetes/admin.conf ~lab/.kube/config');
  await lab.kubectl('-n', 'kube-system', 'delete', 'daemonset/calico-node', 'deployment/calico-kube-controllers');
  await lab.onNode(
    'w1',
    `${await lab.onNode('cp1', 'kubeadm token create --print-join-command')} --ignore-preflight-errors SystemVerification,Swap`,
  );
  // Bridges and plain routes stand in for Calico's data plane.
  for (const [node, own, other, via] of [
    ['cp1', 0, 1, 21],
    ['w1', 1, 0, 11],
  ]) {
    const ipam = { type: 'host-local', subnet: `172.30.${own}.0/24` };
    const config = { cniVersion: '1.0.0', name: 'plain', type: 'bridge', isDefaultGateway: true, ipam };
    await lab.onNode(
      node,
      `echo '${JSON.stringify(config)}' >/etc/cni/net.d/10-plain.conf; ip route add 172.30.${other}.0/24 via 192.168.60.${via}`,
    );
  }
  const policyOf = ({ checks }) => checks.find(({ id }) => id === 'network-policy');
  const open = await retryUntil(
    () => lab.json(['check']),
    (result) => idsWith('pass', result).includes('pod-to-pod'),
    { seconds: 120 },
  );
  t.regex(policyOf(open).detail, /port 8081 is reachable, but no NetworkPolicy allows it/);
  t.regex(
    await lab.kubectl('-n', 'lab-check', 'get', 'networkpolicy', 'probes', '-o', 'jsonpath={.spec.ingress}'),
    /^\[\{"ports":\[\{"port":8080,"protocol":"TCP"\}\]\}\]$/,
  );

  for (const node of ['cp1', 'w1']) await lab.onNode(node, 'iptables -I FORWARD -p tcp --dport 8081 -j DROP');
  await lab.kubectl('annotate', 'node', 'w1', 'projectcalico.org/IPv4Address=10.0.2.15/24');
  await lab.kubectl('annotate', 'node', 'cp1', 'projectcalico.org/IPv4Address=192.168.60.11/24');
  const closed = await lab.json(['check']);
  t.is(policyOf(closed).status, 'pass');
  t.is(closed.checks.find(({ id }) => id === 'tunnel-endpoints').detail, 'w1: has 10.0.2.15 instead of 192.168.60.21');
  // While traffic arrives, the address may be left over from an earlier pod network.
  t.deepEqual(closed.findings, []);
  await lab.onNode('cp1', 'ip route replace 172.30.1.0/24 via 10.0.2.2');
  t.like((await lab.json(['check'])).findings[0], { cause: 'cni-wrong-interface', nodes: ['w1'] });
});
