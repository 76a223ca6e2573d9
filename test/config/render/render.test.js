import test from 'ava';
import { parse } from 'yaml';
import { renderSeed } from '../../../dist/config/render/cloud-init.js';
import { renderLab } from '../../../dist/config/render/index.js';
import { describeNode } from '../../../dist/config/render/node-setup.js';
import { planOf } from '../../helpers/plans.js';

test('the files that a student reads are as reviewed', (t) => {
  const files = renderLab(planOf(''));
  const names = [
    'nodes/cp1/kubeadm-init.yaml',
    'nodes/w1/user-data',
    'nodes/w1/network-config',
    'manifests/flannel.yaml',
  ];
  for (const name of names) t.snapshot(files[name], name);
});

test('rendering twice gives the same bytes, and no private key', (t) => {
  const files = renderLab(planOf(''));
  t.deepEqual(renderLab(planOf('')), files);
  for (const [name, content] of Object.entries(files)) t.false(String(content).includes('PRIVATE KEY'), name);
});

test('user-data contains every file unchanged, and is the same with and without keys', (t) => {
  const plan = planOf('cni: vxlan');
  const [node] = plan.nodes;
  const seed = renderSeed(plan, node, {
    authorizedKey: 'ssh-ed25519 AAAA',
    hostKey: { private: 'a\nb\n', public: 'c' },
  });
  const written = parse(seed['user-data']).write_files.map(({ path, content, permissions }) => ({
    path,
    content,
    mode: permissions,
  }));
  t.deepEqual(written, describeNode(plan, node).files);
  t.is(seed['user-data'], renderLab(plan)['nodes/cp1/user-data']);
  t.is(parse(seed['vendor-data']).ssh_keys.ed25519_private, 'a\nb\n');
});

test('a name that YAML would read as another type stays a string', (t) => {
  for (const name of ['no', '010', '1e3', 'null']) {
    const [, cluster] = renderLab(planOf(`name: "${name}"`))['nodes/cp1/kubeadm-init.yaml'].split('\n---\n');
    t.is(parse(cluster, { version: '1.1' }).clusterName, name);
  }
});

test("flannel's backend follows the lab file", (t) => {
  t.regex(renderLab(planOf('flannel: {backend: host-gw}'))['manifests/flannel.yaml'], /"Type": "host-gw"/);
});

test('a lab without workers lets pods run on the control plane', (t) => {
  const taints = (yaml) =>
    parse(renderLab(planOf(yaml))['nodes/cp1/kubeadm-init.yaml'].split('\n---\n')[0]).nodeRegistration.taints;
  t.deepEqual(taints('workers: 0'), []);
  t.is(taints('workers: 1'), undefined);
});
