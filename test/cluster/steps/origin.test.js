import test from 'ava';
import { refusing } from '../../../dist/cluster/lab/consent.js';
import { formCluster } from '../../../dist/cluster/steps/index.js';
import { findOrigin } from '../../../dist/cluster/steps/origin.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { planOf } from '../../helpers/plans.js';

const FORMED = ['init.begun', 'init.done'];
const JOINED = ['join.begun', 'join.done'];

/** Booted nodes with these marks. `etcdKeys` is what a search of etcd's file finds. */
function cluster(yaml, marks, etcdKeys = []) {
  const plan = planOf(yaml);
  const ran = [];
  const nodes = plan.nodes.map(({ name }) => ({
    marks: marks[name] ?? [],
    remote: {
      node: name,
      run: async (script) => ran.push(script),
      attempt: async () => ({ stdout: etcdKeys.join('\n') }),
    },
  }));
  return { plan, nodes, ran };
}

async function decide(...args) {
  const { plan, nodes } = cluster(...args);
  const asked = [];
  const { member, cp1Forms, orphans } = await findOrigin(plan, nodes, async (loss) => asked.push(loss));
  return { member: member?.remote.node, cp1Forms, orphans: orphans.map(({ remote }) => remote.node), asked };
}

test('nothing is asked if nothing would be lost', async (t) => {
  t.deepEqual(await decide('', {}), { member: undefined, cp1Forms: true, orphans: [], asked: [] });
  t.deepEqual(await decide('', { cp1: FORMED, w1: JOINED }), { member: 'cp1', cp1Forms: true, orphans: [], asked: [] });
});

test('a new cluster needs consent if the only control plane was lost', async (t) => {
  const { orphans, asked } = await decide('', { w1: JOINED, w2: JOINED });
  t.deepEqual(orphans, ['w1', 'w2']);
  t.regex(asked.join(), /creates a new, empty cluster, and resets w1 and w2/);
});

test('a caller that cannot ask is refused, and no node is touched', async (t) => {
  const { plan, nodes, ran } = cluster('', { w1: JOINED });
  const booting = { all: Promise.resolve(), of: async (node) => nodes[plan.nodes.indexOf(node)] };
  const { advice } = await t.throwsAsync(formCluster({ name: 'demo', plan }, booting, silentProgress));
  t.deepEqual([advice, ran], [['To agree, run `lab up demo --yes`.'], []]);
});

test('a lost cp1 joins a majority of the control planes, and never forms a cluster afterwards', async (t) => {
  const others = { cp2: JOINED, cp3: JOINED, w1: JOINED };
  const joins = { cp1Forms: false, orphans: [], asked: [] };
  t.deepEqual(await decide('controlPlanes: 3', others), { member: 'cp2', ...joins });
  t.deepEqual(await decide('controlPlanes: 3', { cp1: ['join.begun'], ...others }), { member: 'cp2', ...joins });
  t.deepEqual(await decide('controlPlanes: 3', { cp1: JOINED, ...others }), { member: 'cp1', ...joins });
});

test("without a majority, the other control planes' data is not changed", async (t) => {
  for (const yaml of ['controlPlanes: 2', 'controlPlanes: 3'])
    await t.throwsAsync(decide(yaml, { cp2: JOINED }), { message: /etcd remains only on cp2/ });
});

test('an unfinished `kubeadm init` is reset without asking only if nobody has used the cluster', async (t) => {
  const kubeadms = ['minions/cp1', 'configmaps/default/kube-root-ca.crt', 'pods/kube-system/etcd-cp1'];
  const retry = (...more) => {
    const keys = [...kubeadms, ...more].map((key) => `/registry/${key}`);
    const { plan, nodes } = cluster('', { cp1: ['init.begun'] }, keys);
    return findOrigin(plan, nodes, refusing('lab up'));
  };
  t.like(await retry(), { cp1Forms: true });
  await t.throwsAsync(retry('deployments/default/web'), { message: /it has deployments\/default\/web\./ });
  await t.throwsAsync(retry('minions/w1'), { message: /it has nodes\/w1\./ });
});
