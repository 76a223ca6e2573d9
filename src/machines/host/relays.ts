// A small process forwards ports until the file that lists them changes. libvirt needs it, because its NAT forwards
// no ports and Vagrant's SSH tunnels close when a guest reboots. Seats need it for access from other computers.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { hostLacks } from '../../util/errors.js';
import { writeJson } from '../../util/files.js';
import { helperProgram } from '../../util/paths.js';
import { readDisposable } from '../../util/stored.js';
import { waitUntil } from '../../util/wait.js';

interface RelayOwner {
  dir: string;
}

const relaysSchema = z.object({
  version: z.literal(1),
  relays: z.array(
    z.object({
      /** Where to listen, if not on loopback. */
      at: z.string().optional(),
      host: z.number(),
      address: z.string(),
      guest: z.number(),
    }),
  ),
});

export type Relay = z.infer<typeof relaysSchema>['relays'][number];

export async function openPorts(owner: RelayOwner, relays: Relay[]): Promise<void> {
  const unchanged = isDeepStrictEqual(await savedRelays(owner), relays);
  if (unchanged && (await listening(relays)).every(Boolean)) return;

  await closePorts(owner);
  await writeJson(relaysFile(owner), { version: 1, relays });
  const relay = spawn(process.execPath, [helperProgram('relay'), relaysFile(owner)], {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const [answer] = await Promise.race([once(relay, 'message'), once(relay, 'disconnect')]);
  if (relay.connected) relay.disconnect();
  relay.unref();
  if (answer === 'listening') return;
  await rm(relaysFile(owner));
  throw hostLacks(
    `Cannot forward the lab's ports: ${answer ?? 'the relay process exited'}.`,
    'Stop the program that uses the port, and run the command again.',
  );
}

export async function closePorts(owner: RelayOwner): Promise<void> {
  const relays = await savedRelays(owner);
  await rm(relaysFile(owner), { force: true });
  await waitUntil(async () => !(await listening(relays)).some(Boolean), { seconds: 5 });
}

function relaysFile({ dir }: RelayOwner): string {
  return path.join(dir, 'relays.json');
}

export async function savedRelays(owner: RelayOwner): Promise<Relay[]> {
  return (await readDisposable(relaysFile(owner), relaysSchema))?.relays ?? [];
}

function listening(relays: Relay[]): Promise<boolean[]> {
  const answers = async ({ at, host }: Relay): Promise<boolean> => {
    const socket = connect(host, at === undefined || at === '0.0.0.0' ? '127.0.0.1' : at);
    const connected = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    return connected;
  };
  return Promise.all(relays.map(answers));
}
