import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import test from 'ava';
import { closePorts, openPorts } from '../../../dist/machines/host/relays.js';

async function listen(onConnection, port = 0) {
  const server = createServer({ allowHalfOpen: true }, onConnection).listen(port, '127.0.0.1');
  // A relay that ends resets the connections that it has not read yet.
  server.on('connection', (socket) => socket.on('error', () => {}));
  await once(server, 'listening');
  return server.unref();
}

const echo = (socket) => socket.pipe(socket);
const close = (server) => new Promise((resolve) => server.close(resolve));
const ask = (port, question) => text(connect(port, '127.0.0.1').end(question));

/** A guest that echoes, and a relay to it from a free port. */
async function setUp(t) {
  const place = { id: 'demo', dir: await mkdtemp(join(tmpdir(), 'lab-ports-')) };
  t.teardown(() => closePorts(place).then(() => rm(place.dir, { recursive: true })));
  const [guest, spare] = [await listen(echo), await listen(echo)];
  const relay = { host: spare.address().port, address: '127.0.0.1', guest: guest.address().port };
  await close(spare);
  return { place, guest, relay };
}

test.serial('a port forwards to the guest, survives its restart, and is free after closing', async (t) => {
  const { place, guest, relay } = await setUp(t);
  await openPorts(place, [relay]);
  t.is(await ask(relay.host, 'hello'), 'hello');
  await close(guest);
  t.is(await ask(relay.host, 'anyone?').catch(() => ''), '');
  await listen(echo, relay.guest);
  t.is(await ask(relay.host, 'again'), 'again');
  await closePorts(place);
  await t.throwsAsync(ask(relay.host, ''), { code: 'ECONNREFUSED' });
});

test.serial('opening the same ports again keeps the connections', async (t) => {
  const { place, relay } = await setUp(t);
  await openPorts(place, [relay]);
  const session = connect(relay.host, '127.0.0.1');
  await once(session, 'connect');
  await openPorts(place, [relay]);
  t.is(await text(session.end('still here')), 'still here');
});

test.serial('a port follows a guest that has moved', async (t) => {
  const { place, relay } = await setUp(t);
  await openPorts(place, [relay]);
  const moved = await listen((socket) => socket.resume().end('moved'));
  await openPorts(place, [{ ...relay, guest: moved.address().port }]);
  t.is(await ask(relay.host, ''), 'moved');
});

test.serial('a port that is taken is named', async (t) => {
  const { place, relay } = await setUp(t);
  await t.throwsAsync(openPorts(place, [{ ...relay, host: relay.guest }]), { message: new RegExp(`:${relay.guest}`) });
});
