// The process that relays.ts starts. It needs no signal to end, so no stale process id is ever killed.

import { once } from 'node:events';
import { readFileSync, watchFile } from 'node:fs';
import { createServer } from 'node:net';
import { messageOf } from '../../util/errors.js';
import { forwardConnections } from './forwarding.js';
import type { Relay } from './relays.js';

const file = process.argv[2] ?? '';
watchFile(file, { interval: 250 }, () => process.exit());

try {
  const { relays } = JSON.parse(readFileSync(file, 'utf8')) as { relays: Relay[] };
  await Promise.all(relays.map(listen));
  process.send?.('listening');
} catch (error) {
  process.send?.(messageOf(error), () => process.exit(1));
}

function listen({ at = '127.0.0.1', host, address, guest }: Relay): Promise<unknown> {
  const server = createServer();
  forwardConnections(server, address, guest);
  return once(server.listen(host, at), 'listening');
}
