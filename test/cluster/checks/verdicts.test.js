import { createSocket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import test from 'ava';
import dns from 'dns-packet';
import { whyNoInternet } from '../../../dist/cluster/checks/internet.js';
import { itemsOf } from '../../../dist/cluster/checks/objects.js';
import { isCatchingUp } from '../../../dist/cluster/checks/results.js';
import { verdictOn } from '../../../dist/teaching/grade/index.js';
import { testGoal } from '../../../dist/teaching/scenarios/symptom.js';

const NO_SUCH_NAME = 3;
const online = { plan: { provider: 'virtualbox', source: 'upstream' }, state: { offline: false } };
const results = (statuses) => Object.entries(statuses).map(([id, status]) => ({ id, status, detail: '' }));

/** `answer` gives an address, or NO_SUCH_NAME, or nothing for silence. */
async function resolverThat(t, answer) {
  const server = createSocket('udp4', (query, { port, address }) => {
    const { id, questions } = dns.decode(query);
    const [{ name }] = questions;
    const data = answer(name);
    const body = data === NO_SUCH_NAME ? { flags: NO_SUCH_NAME } : { answers: [{ type: 'A', name, data }] };
    if (data) server.send(dns.encode({ type: 'response', id, questions, ...body }), port, address);
  }).bind(0, '127.0.0.1');
  t.teardown(() => server.close());
  await once(server, 'listening');
  const resolver = new Resolver();
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  return resolver;
}

test('external names are expected only if the host resolves them without its cache', async (t) => {
  const knowing = (otherwise) => resolverThat(t, (name) => (name === 'example.com' ? '203.0.113.10' : otherwise));
  t.is(await whyNoInternet(online, await knowing(NO_SUCH_NAME)), undefined);
  t.regex(await whyNoInternet(online, await knowing(undefined)), /this computer cannot resolve/);
  t.regex(await whyNoInternet(online, await resolverThat(t, () => NO_SUCH_NAME)), /this computer cannot resolve/);
});

test('an offline lab asks no resolver', async (t) => {
  const resolver = await resolverThat(t, (name) => t.fail(name));
  t.is(await whyNoInternet({ ...online, state: { offline: true } }, resolver), 'the lab is offline');
});

test('a response that is not a list is an error, and not an empty list', (t) => {
  t.deepEqual(itemsOf({ items: [] }, '/api/v1/nodes'), []);
  for (const answer of [undefined, null, {}, { items: 'none' }])
    t.throws(() => itemsOf(answer, '/api/v1/nodes'), { message: /not a Kubernetes list/ });
});

test('only a failed check makes a repair "not repaired"', (t) => {
  t.is(verdictOn(results({ goal: 'pass', hairpin: 'skipped' })), 'repaired');
  t.is(verdictOn(results({ goal: 'pass', hairpin: 'unknown' })), 'unknown');
  t.is(verdictOn(results({ goal: 'fail', hairpin: 'unknown' })), 'not-repaired');
});

test('a goal whose test did not finish is unknown', async (t) => {
  const statusAfter = async (code) => {
    const stage = {
      lab: { timeoutScale: 1 },
      nodeAt: String,
      attempt: async () => ({ code, stdout: '', stderr: 'why' }),
    };
    return (await testGoal(stage, { goal: {} })).status;
  };
  t.deepEqual(await Promise.all([0, 1, undefined].map(statusAfter)), ['pass', 'fail', 'unknown']);
});

test('a grade waits longer only for components that may be reconnecting', (t) => {
  t.true(isCatchingUp(results({ api: 'pass', scheduler: 'fail', 'new-pods': 'unknown' })));
  t.false(isCatchingUp(results({ 'kube-proxy': 'fail', 'pod-to-pod': 'fail' })));
  t.false(isCatchingUp(results({ scheduler: 'pass' })));
});
