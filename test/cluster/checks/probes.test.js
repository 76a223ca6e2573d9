import { Agent } from 'node:https';
import { connect } from 'node:net';
import test from 'ava';
import { Api } from '../../../dist/cluster/checks/api.js';
import { ensureProbes } from '../../../dist/cluster/checks/probes.js';
import { planOf } from '../../helpers/plans.js';
import { serve } from '../../helpers/server.js';

test('after an overloaded API server has refused one object, only that one is sent again', async (t) => {
  const asked = [];
  let isOverloaded = true;
  const server = await serve(t, ({ url }, response) => {
    asked.push(url.replace(/\?.*/, ''));
    response.writeHead(isOverloaded && url.includes('/services/probe-w1') ? 429 : 200).end('{}');
  });
  const withoutTls = Object.assign(new Agent(), { createConnection: ({ port, host }) => connect(port, host) });
  const api = new Api(server.url.replace('http:', 'https:'), withoutTls, { scaled: (seconds) => seconds * 10 });
  t.teardown(() => api.close());
  const plan = planOf('cni: vxlan');

  await t.throwsAsync(ensureProbes(api, plan), { message: 'status 429' });
  t.is(asked.splice(0).length, 2 + 2 * plan.nodes.length);
  isOverloaded = false;
  await ensureProbes(api, plan);
  t.deepEqual(asked, ['/api/v1/namespaces/lab-check/services/probe-w1']);
});
