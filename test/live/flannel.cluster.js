import ava from 'ava';
import { assertAllPass, containerLab } from '../helpers/cluster.js';
import { flannelImages, noClusters, noFlannel, unless } from '../helpers/host.js';
import { followFix } from '../helpers/printed-fix.js';

const test = unless(ava, noClusters, noFlannel);
const lab = containerLab(flannelImages);

ava.after.always(() => lab.destroyAll());

test('a bare `up` takes flannel where its images are available, and passes every check', async (t) => {
  const result = await lab.json(['up']);
  assertAllPass(t, result);
  t.is(result.lab, 'flannel-3node');
});

test('without --iface, the matrix fails off its diagonal', async (t) => {
  await lab.onNode(
    'cp1',
    "sed '/- --iface=/d' /etc/lab/cni.yaml | kubectl --kubeconfig /etc/kubernetes/admin.conf apply -f -",
  );
  await lab.kubectl('-n', 'kube-flannel', 'rollout', 'status', 'daemonset/kube-flannel-ds', '--timeout=180s');
  const endpoint = '{.metadata.annotations.flannel\\.alpha\\.coreos\\.com/public-ip}';
  await lab.kubectl('wait', 'nodes', '--all', `--for=jsonpath=${endpoint}=10.0.2.15`, '--timeout=60s');
  const { checks } = await lab.json(['check']);
  t.deepEqual(checks.find(({ id }) => id === 'pod-to-pod').matrix, {
    cp1: { cp1: 'pass', w1: 'fail', w2: 'fail' },
    w1: { cp1: 'fail', w1: 'pass', w2: 'fail' },
    w2: { cp1: 'fail', w1: 'fail', w2: 'pass' },
  });
});

test("the fix that `diagnose` prints repairs it, and keeps flannel's other arguments", async (t) => {
  const [finding] = (await lab.json(['diagnose'])).findings;
  t.is(finding.cause, 'cni-wrong-interface');
  await followFix(lab, finding);
  await lab.kubectl('-n', 'kube-flannel', 'rollout', 'status', 'daemonset/kube-flannel-ds', '--timeout=180s');
  const args = await lab.kubectl('-n', 'kube-flannel', 'get', 'daemonsets', '-o', 'jsonpath={..containers[0].args}');
  t.deepEqual(JSON.parse(args), ['--kube-subnet-mgr', '--iface=eth1', '--ip-masq']);
  assertAllPass(t, await lab.json(['check']));
});
