// A first `up` is ended in each of its steps, in both ways.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { assertAllPass, containerLab, runUntil, traces } from '../helpers/cluster.js';
import { noClusters, source, unless } from '../helpers/host.js';

const test = unless(ava, noClusters);
const lab = containerLab();
const UP = ['up', 'cut-off.yaml'];
const STEPS = [
  'Start the containers',
  'Wait for the nodes to boot',
  'Install programs and images on cp1',
  'Install programs and images on the other nodes',
  'Start the control plane',
  ...(source === 'packages' ? ['Adapt the Corefile'] : []),
  "Apply the pod network's manifest",
  'Join the other nodes',
  'Start the pod network',
  "Apply the lab's own manifests",
  'Check the cluster',
];

ava.before(async () => {
  await writeFile(path.join(lab.folder, 'own.yaml'), 'apiVersion: v1\nkind: Namespace\nmetadata: {name: own}\n');
  await writeFile(path.join(lab.folder, 'cut-off.yaml'), 'cni: vxlan\nworkers: 1\nmanifests: [own.yaml]\n');
});
ava.afterEach.always(() => lab.destroyAll());

async function interrupt(t, step, signal) {
  const { running } = await runUntil(t, lab, UP, step);
  // To its whole group, as a terminal sends Ctrl-C.
  process.kill(-running.pid, signal);
  t.true((await running).failed);
}

async function assertDestroyLeavesNothing(t) {
  const destroyed = await lab.json(['destroy', 'cut-off', '--yes']);
  t.is(destroyed.exitCode, 0, destroyed.stderr);
  t.deepEqual(await traces(lab, 'cut-off'), []);
}

for (const step of STEPS) {
  for (const signal of ['SIGKILL', 'SIGINT']) {
    test(`after ${signal} in "${step}", \`destroy\` leaves nothing`, async (t) => {
      await interrupt(t, step, signal);
      await assertDestroyLeavesNothing(t);
    });

    test(`after ${signal} in "${step}", \`up\` finishes the job`, async (t) => {
      await interrupt(t, step, signal);
      assertAllPass(t, await lab.json(UP));
      t.is(await lab.kubectl('get', 'namespace', 'own', '-o', 'name'), 'namespace/own');
      await assertDestroyLeavesNothing(t);
    });
  }
}

test('`up` finishes the job though etcd wrote its first files while `kubeadm reset` ran', async (t) => {
  const { running } = await runUntil(t, lab, UP, 'Start the control plane');
  // The kubelet's last act stands in for an etcd that it was just starting.
  await lab.onNode(
    'cp1',
    `until pgrep -x etcd; do sleep 0.1; done; pkill -x kubeadm
mkdir -p /run/systemd/system/kubelet.service.d
printf '[Service]\\nExecStopPost=mkdir -p /var/lib/etcd/member\\n' >/run/systemd/system/kubelet.service.d/late.conf
systemctl daemon-reload`,
  );
  t.true((await running).failed);
  assertAllPass(t, await lab.json(UP));
});
