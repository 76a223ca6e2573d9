// libvirt's NAT forwards no ports. Vagrant would use SSH tunnels, but those end when a guest reboots.
// So a small process relays them, for as long as the file that lists them stays as it is.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { hostLacks } from '../../support/errors.js';
import { readJson, writeJson } from '../../support/files.js';
import { waitUntil } from '../../support/wait.js';
import type { Place } from '../provider.js';

const relaysSchema = z.object({
  version: z.literal(1),
  relays: z.array(z.object({ host: z.number(), address: z.string(), guest: z.number() })),
});

export type Relay = z.infer<typeof relaysSchema>['relays'][number];

export async function openPorts(place: Place, relays: Relay[]): Promise<void> {
  const unchanged = isDeepStrictEqual(await savedRelays(place), relays);
  if (unchanged && (await listening(relays)).every(Boolean)) return;

  await closePorts(place);
  await writeJson(relaysFile(place), { version: 1, relays });
  const script = fileURLToPath(new URL('relay.js', import.meta.url));
  const relay = spawn(process.execPath, [script, relaysFile(place)], {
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
    'Free the port, and run `lab up`.',
  );
}

export async function closePorts(place: Place): Promise<void> {
  const relays = await savedRelays(place);
  await rm(relaysFile(place), { force: true });
  await waitUntil(async () => !(await listening(relays)).some(Boolean), { seconds: 5 });
}

function relaysFile({ dir }: Place): string {
  return path.join(dir, 'relays.json');
}

export async function savedRelays(place: Place): Promise<Relay[]> {
  return relaysSchema.safeParse(await readJson(relaysFile(place))).data?.relays ?? [];
}

function listening(relays: Relay[]): Promise<boolean[]> {
  const answers = async ({ host }: Relay): Promise<boolean> => {
    const socket = connect(host, '127.0.0.1');
    const connected = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    return connected;
  };
  return Promise.all(relays.map(answers));
}
