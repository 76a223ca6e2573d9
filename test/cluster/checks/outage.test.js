import ava from 'ava';
import { execa } from 'execa';
import { recentOutages } from '../../../dist/cluster/checks/outage.js';
import { lacking, unless } from '../../helpers/host.js';

const test = unless(ava, lacking('bash'));
const FAILURE =
  'w1 kubelet[309]: E1231 10:30:04.025463 309 controller.go:145] "Failed to ensure lease exists, will retry"';
const NOW = 1_800_000_000;

/** A node whose programs are shell functions. `failedAgo` are the times of the kubelet's errors. */
function nodeWith({ failedAgo = [15, 8], ages = { kubelet: 900 }, status = {} }) {
  const printed = {
    journalctl: failedAgo.map((ago) => `${NOW - ago}.025529 ${FAILURE}`),
    ps: Object.entries(ages).map(([name, age]) => `${String(age).padStart(7)} ${name}`),
    date: [NOW],
    systemctl: [],
    kubectl: [],
  };
  const functions = Object.entries(printed).map(
    ([name, lines]) => `${name}() { echo '${lines.join('\n')}'; return ${status[name] ?? 0}; }\n`,
  );
  return {
    run: async (script) => (await execa('bash', ['-eo', 'pipefail', '-c', functions.join('') + script])).stdout.trim(),
  };
}

function outagesOf(w1, w2 = { failedAgo: [] }, timeoutScale = 1) {
  const to = async (name) => nodeWith({ w1, w2 }[name]);
  return recentOutages({ plan: { nodes: [{ name: 'w1' }, { name: 'w2' }] }, timeoutScale }, { to });
}

test('an outage names the clients that ran during it', async (t) => {
  const ages = { kubelet: 900, 'kube-apiserver': 900, 'kube-controller': 900, 'kube-proxy': 5, 'kube-vip': 900 };
  t.deepEqual(await outagesOf({ ages }), [{ node: 'w1', secondsAgo: 8, clients: ['kubelet', 'kube-controller'] }]);
});

test('a kubelet that kept its lease had no outage', async (t) => {
  t.deepEqual(await outagesOf({ failedAgo: [] }), []);
});

test('a boot is no outage, also on a slow host', async (t) => {
  t.deepEqual(await outagesOf({ ages: { kubelet: 20 } }), []);
  t.deepEqual(await outagesOf({ ages: { kubelet: 100 } }, undefined, 6), []);
});

test('an outage is not over while any kubelet is cut off or stopped', async (t) => {
  t.is((await outagesOf({})).length, 1);
  t.deepEqual(await outagesOf({}, { failedAgo: [], status: { kubectl: 1 } }), []);
  t.deepEqual(await outagesOf({}, { status: { systemctl: 3 } }), []);
});
