import { readFile } from 'node:fs/promises';
import test from 'ava';
import { parseAllDocuments } from 'yaml';
import { renderKubeadm } from '../../../dist/config/render/kubeadm.js';
import { jsonSchema, SCHEMA_FILE } from '../../../scripts/schema.js';
import { planned, planOf } from '../../helpers/plans.js';

const idsOf = (yaml, environment) => planned(yaml, environment).problems.map(({ id }) => id);
const withPatch = (patch) => `kubeadmPatches: [${JSON.stringify(patch)}]`;

test('a patch merges into its own document, keeps its types, and replaces an item with the same name', (t) => {
  const patch =
    'kind: ClusterConfiguration\nscheduler: {extraArgs: [{name: leader-elect, value: "true"}]}\napiServer: {certSANs: [k8s.example]}';
  const plan = planOf(withPatch(patch));
  const text = renderKubeadm(plan, plan.nodes[0]);
  const [, cluster, kubelet] = parseAllDocuments(text).map((document) => document.toJS());
  t.deepEqual(cluster.scheduler.extraArgs, [{ name: 'leader-elect', value: 'true' }]);
  t.deepEqual(cluster.apiServer.certSANs, [...plan.api.certificateNames, 'k8s.example']);
  t.is(kubelet.kind, 'KubeletConfiguration');
  t.regex(text, /# With a full version/);
});

test('a patch must not change values from the plan, and must have a known kind', (t) => {
  const patches = [
    'kind: ClusterConfiguration\nnetworking: {podSubnet: 10.0.0.0/8}',
    'kind: JoinConfiguration\nnodeRegistration: {kubeletExtraArgs: [{name: node-ip, value: 10.0.2.15}]}',
    'kind: InitConfiguration\nnodeRegistration: null',
    'kind: Deployment',
    'maxPods: [',
  ];
  for (const patch of patches) t.deepEqual(idsOf(withPatch(patch)), ['invalid-patch'], patch);
});

test('a patch that kubeadm would reject gets the correct form as a suggestion', (t) => {
  const advice = {
    'kind: InitConfiguration\nnodeRegistration: {kubeletExtraArgs: {v: 3}}': 'Write [{name: v, value: "3"}].',
    'kind: ClusterConfiguration\napiServer: {extraArgs: {a: b}}': 'Write [{name: a, value: "b"}].',
    'kind: ClusterConfiguration\napiServer: {extraArgs: [{name: v, value: 3}]}': 'Write "3", in quotes.',
    'kind: KubeletConfiguration\nserializeImagePulls: no': 'Write true or false, without quotes.',
    'kind: KubeletConfiguration\nmaxpods: 50': 'Did you mean `maxPods`?',
    'kind: KubletConfiguration\nmaxPods: 50': 'Did you mean `kind: KubeletConfiguration`?',
    'kind: KubeletConfiguration\n---\nkind: ClusterConfiguration': 'Replace each `---` with a new item, `- |`.',
  };
  for (const [patch, fix] of Object.entries(advice)) {
    t.like(planned(withPatch(patch)).problems, [{ id: 'invalid-patch', fix }], patch);
  }
});

test("in a patch, a key without a value changes nothing, and null cannot remove the certificate's names", (t) => {
  const initFile = (plan) => parseAllDocuments(renderKubeadm(plan, plan.nodes[0])).map((document) => document.toJS());
  const plan = planOf(withPatch('---\nkind: ClusterConfiguration\napiServer:\n#  certSANs: [a]\n---\n'));
  t.deepEqual(initFile(plan), initFile(planOf('')));
  t.is(initFile(planOf(withPatch('kind: ClusterConfiguration\nscheduler: null')))[1].scheduler, undefined);
  for (const removal of ['apiServer: null', 'apiServer: {certSANs: ~}', 'etcd: null']) {
    t.deepEqual(idsOf(withPatch(`kind: ClusterConfiguration\n${removal}`)), ['invalid-patch'], removal);
  }
});

test('an upgrade goes up one minor version, to a version that the source has', (t) => {
  t.is(planned('kubernetes: "1.32"\nupgradeTo: "1.34"').problems[0].suggestion, '1.33');
  t.deepEqual(idsOf('upgradeTo: "1.35"', { source: 'packages' }), ['invalid-upgrade']);
  const { images } = planOf('kubernetes: "1.35"\nupgradeTo: "1.36"');
  t.is(images.find(({ name }) => name === 'next-kube-proxy').reference, 'registry.k8s.io/kube-proxy:v1.36.4');
});

test("10.0.2.0/24 is right for a shared NAT, which libvirt cannot host, and a node cannot take the API's address", (t) => {
  const yaml = 'network: {mode: shared-nat, nodes: 10.0.2.0/24}';
  t.deepEqual([idsOf(yaml), idsOf(yaml, { provider: 'libvirt' })], [[], ['needs-other-provider']]);
  t.deepEqual(idsOf('controlPlanes: 3\napiEndpoint: shared\nnodes: {w1: {address: 192.168.56.10}}'), [
    'duplicate-address',
  ]);
});

test('the published schema is what `npm run schema` would write', async (t) => {
  t.deepEqual(JSON.parse(await readFile(SCHEMA_FILE, 'utf8')), JSON.parse(JSON.stringify(jsonSchema())));
});
