import { once } from 'node:events';
import { request } from 'node:http';
import test from 'ava';
import { servePage } from '../../../dist/app/ui/server.js';
import { readingsOf, stagedLab } from '../../helpers/staged-lab.js';

test('the page listens on loopback, and does nothing without its token', async (t) => {
  let asked = 0;
  const { monitor } = stagedLab(readingsOf().healthy);
  const { server, url } = await servePage({ title: '<b>', monitor, actions: { hint: async () => asked++ } });
  t.teardown(() => server.close().closeAllConnections());
  const { port, search } = new URL(url);
  const status = async (method, path, headers) =>
    (await once(request({ host: '127.0.0.1', port, method, path, headers }).end(), 'response'))[0].resume().statusCode;

  t.is(server.address().address, '127.0.0.1');
  for (const query of ['', '?token=', `${search}0`, `?token=${'é'.repeat(16)}`])
    t.is(await status('POST', encodeURI(`/hint${query}`)), 403);
  for (const path of ['/', '/events']) t.is(await status('GET', path), 403);
  t.is(await status('POST', `/hint${search}`, { host: 'rebound.example' }), 403);
  t.is(await status('GET', `/hint${search}`), 404);
  t.is(await status('POST', `/constructor${search}`), 404);
  t.is(await status('POST', `/hint${search}&click=x`), 400);
  t.is(asked, 0);
  t.is(await status('POST', `/hint${search}&click=1`), 202);
  t.is(asked, 1);
  t.notRegex(await (await fetch(url)).text(), /<b>|https?:\/\//);
});
