import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { withConnections } from '../../dist/cluster/lab/connections.js';
import { Lab } from '../../dist/cluster/lab/lab.js';
import { retryUntil } from '../../dist/util/wait.js';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { noClusters, unless } from '../helpers/host.js';
import { runAsRoot } from '../helpers/tools.js';

const test = unless(ava, noClusters);

/** A running lab with the ConfigMap `work` in it. */
async function usedLab(t, yaml) {
  const lab = containerLab();
  t.teardown(() => lab.destroyAll());
  lab.upWith = async (text, ...flags) => {
    await writeFile(path.join(lab.folder, 'used.yaml'), `cni: vxlan\n${text}`);
    return lab.json(['up', 'used.yaml', ...flags]);
  };
  lab.lose = async (node) => {
    await lab(['halt']);
    await runAsRoot(['rm', '-rf', path.join(lab.home, 'labs/used/machines/disks', node)]);
  };
  lab.hasWork = async () => /\/work$/m.test(await lab.kubectl('get', 'configmaps', '-o', 'name'));
  assertAllPass(t, await lab.upWith(yaml));
  await lab.kubectl('create', 'configmap', 'work');
  return lab;
}

async function assertCp1JoinsAgain(t, lab) {
  await lab.lose('cp1');
  assertAllPass(t, await lab.json(['up']));
  t.true(await lab.hasWork());
  const members = await lab.onNode('cp1', 'bash -lic "etcdctl member list"');
  t.deepEqual(members.match(/(?<=started, )cp\d/g).sort(), ['cp1', 'cp2', 'cp3']);
  t.notRegex((await lab(['up'])).stderr, /kubeadm/);
}

test('three control planes outlive cp1 by default, and a new cp1 joins them', async (t) => {
  const lab = await usedLab(t, 'controlPlanes: 3\nworkers: 1');
  await lab.onNode('cp1', 'ip link set eth1 down');
  const succeeds = async (args) => {
    const { failed, all } = await retryUntil(
      () => lab(args),
      (result) => !result.failed,
      { seconds: 90 },
    );
    t.false(failed, all);
  };
  const asKubelet = 'sudo kubectl --kubeconfig /etc/kubernetes/kubelet.conf --request-timeout 3s';
  for (const node of ['cp2', 'cp3', 'w1']) await succeeds(['ssh', node, '--', `${asKubelet} get node ${node}`]);
  await succeeds(['kubectl', '--', '--request-timeout=5s', 'label', '--overwrite', 'configmap/work', 'without=cp1']);
  await assertCp1JoinsAgain(t, lab);
});

test('a new cp1 also joins when the endpoint is its own address', async (t) => {
  const lab = await usedLab(t, 'controlPlanes: 3\nworkers: 0\napiEndpoint: cp1');
  await assertCp1JoinsAgain(t, lab);
  for (const node of ['cp1', 'cp2']) t.notRegex(await lab.onNode(node, 'iptables -t nat -S OUTPUT'), /DNAT/);
});

test('one control plane: no cluster or worker is lost without --yes, and no command outlives its timeout', async (t) => {
  const lab = await usedLab(t, 'workers: 1');
  const assertRefused = (result, loss) => {
    t.is(result.exitCode, 2, result.stderr);
    t.regex(result.stderr, loss);
    t.regex(result.stderr, /add --yes/);
  };

  process.env.LAB_HOME = lab.home;
  const children = "sleep 701 & setsid sleep 702 & (trap '' TERM; sleep 703) & sleep 704";
  await withConnections(
    await Lab.open('used'),
    () => {},
    async (connections) => {
      const remote = await connections.to('w1');
      const timingOut = remote.attempt(children, { seconds: 5 });
      const count = async () => (await remote.attempt("pgrep -cfx 'sleep 70.'")).stdout;
      t.is(await retryUntil(count, (found) => found === '4', { seconds: 4 }), '4');
      t.is((await timingOut).code, undefined);
      t.is(await count(), '0');
    },
  );

  // As if `up` had failed in `kubeadm init`, and the user had gone on by hand.
  const marks = '/var/lib/lab/steps';
  await lab.onNode('cp1', `mv ${marks}/init.done /root`);
  await lab.onNode('w1', `mv ${marks}/join.done /root`);
  assertRefused(await lab.json(['up']), /has been used since: it has configmaps\/default\/work\. /);
  await lab.onNode('w1', `mv /root/join.done ${marks}; echo kept >/note`);
  await lab.onNode('cp1', `mv /root/init.done ${marks}`);
  t.true(await lab.hasWork());

  await lab.lose('cp1');
  assertRefused(await lab.json(['up']), /creates a new, empty cluster, and resets w1/);
  t.regex(await lab.onNode('w1', 'ls /etc/kubernetes'), /kubelet.conf/);
  assertAllPass(t, await lab.json(['up', '--yes']));
  t.false(await lab.hasWork());

  assertRefused(await lab.upWith('workers: 0'), /deletes w1 from used/);
  t.is(await lab.onNode('w1', 'cat /note'), 'kept');
  assertAllPass(t, await lab.upWith('workers: 0', '--yes'));
  t.is(await lab.kubectl('get', 'nodes', '-o', 'name'), 'node/cp1');
});
