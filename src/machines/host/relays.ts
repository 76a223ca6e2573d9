// A small process relays ports, for as long as the file that lists them stays as it is. libvirt needs it, whose NAT
// forwards none (Vagrant's SSH tunnels end when a guest reboots), and so do seats that are reached from elsewhere.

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

interface LabLocation {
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

export async function openPorts(place: LabLocation, relays: Relay[]): Promise<void> {
  const unchanged = isDeepStrictEqual(await savedRelays(place), relays);
  if (unchanged && (await listening(relays)).every(Boolean)) return;

  await closePorts(place);
  await writeJson(relaysFile(place), { version: 1, relays });
  const relay = spawn(process.execPath, [helperProgram('relay'), relaysFile(place)], {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const [answer] = await Promise.race([once(relay, 'message'), once(relay, 'disconnect')]);
  if (relay.connected) relay.disconnect();
  relay.unref();
  if (answer === 'listening') return;
  await rm(relaysFile(place));
  throw hostLacks(
    `Cannot forward the lab's ports: ${answer ?? 'the relay ended'}.`,
    'Free the port, and run the command again.',
  );
}

export async function closePorts(place: LabLocation): Promise<void> {
  const relays = await savedRelays(place);
  await rm(relaysFile(place), { force: true });
  await waitUntil(async () => !(await listening(relays)).some(Boolean), { seconds: 5 });
}

function relaysFile({ dir }: LabLocation): string {
  return path.join(dir, 'relays.json');
}

export async function savedRelays(place: LabLocation): Promise<Relay[]> {
  return (await readDisposable(relaysFile(place), relaysSchema))?.relays ?? [];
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
