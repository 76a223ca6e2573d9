import { prepareUser, test, testCluster, testScenario } from './cluster.js';
import { hasImported, lab, oneNodeLab, onNode } from './lab.js';

await prepareUser('debian');

test('the first lab unpacks the images itself', async (t) => {
  t.teardown(() => lab('destroy', 'first', '--yes'));
  await lab('up', await oneNodeLab('first', 'bare: true\n'), '--provider', 'qemu');
  t.true(await hasImported('first'));
});

testCluster('debian');

test('the second lab has unpacked nothing, its images are complete, and a worker has only its own', async (t) => {
  const check = 'sudo ctr -n k8s.io images check';
  const [first, worker] = [await onNode('debian', check), (await lab('ssh', 'w1', '--', check)).stdout];
  t.false(await hasImported('debian'));
  t.notRegex(first + worker, /incomplete|false/);
  t.regex(first, /kube-apiserver/);
  t.notRegex(worker, /kube-apiserver/);
});

// These two need a kernel of their own, so they run only in VMs.
testScenario('swap-enabled');
testScenario('clock-skew');
