// A small process forwards ports until the file that lists them changes. libvirt needs it, because its NAT forwards
// no ports and Vagrant's SSH tunnels close when a guest reboots. Seats need it for access from other computers.
// Add-ons need it to open ports while the nodes run.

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

const relaySchema = z.object({
  /** Where to listen, if not on loopback. */
  at: z.string().optional(),
  host: z.number(),
  address: z.string(),
  guest: z.number(),
});

const tunnelSchema = z.object({
  host: z.number(),
  /** A port of the node, or the addresses that a SOCKS proxy allows. */
  to: z.union([z.number(), z.array(z.string())]),
  /** The nodes to try, in order. */
  through: z.array(
    z.object({
      node: z.string(),
      address: z.string(),
      port: z.number(),
      command: z.array(z.string()).optional(),
      user: z.string(),
      privateKey: z.string(),
      hostKey: z.string(),
      timeoutScale: z.number(),
    }),
  ),
});

const relaysSchema = z.object({
  version: z.literal(1),
  relays: z.array(relaySchema),
  tunnels: z.array(tunnelSchema).default([]),
});

export type Relay = z.infer<typeof relaySchema>;
export type Tunnel = z.infer<typeof tunnelSchema>;

export async function areOpen(owner: RelayOwner, relays: Relay[], tunnels: Tunnel[]): Promise<boolean> {
  const unchanged = isDeepStrictEqual(await savedPorts(owner), { relays, tunnels });
  return unchanged && (await listening([...relays, ...tunnels])).every(Boolean);
}

export async function openPorts(owner: RelayOwner, relays: Relay[], tunnels: Tunnel[] = []): Promise<void> {
  if (await areOpen(owner, relays, tunnels)) return;

  await closePorts(owner);
  await writeJson(relaysFile(owner), { version: 1, relays, tunnels }, 0o600);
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
  const { relays, tunnels } = await savedPorts(owner);
  await rm(relaysFile(owner), { force: true });
  await waitUntil(async () => !(await listening([...relays, ...tunnels])).some(Boolean), { seconds: 5 });
}

function relaysFile({ dir }: RelayOwner): string {
  return path.join(dir, 'relays.json');
}

export async function savedRelays(owner: RelayOwner): Promise<Relay[]> {
  return (await savedPorts(owner)).relays;
}

export async function savedPorts(owner: RelayOwner): Promise<{ relays: Relay[]; tunnels: Tunnel[] }> {
  const { relays = [], tunnels = [] } = (await readDisposable(relaysFile(owner), relaysSchema)) ?? {};
  return { relays, tunnels };
}

type Listener = Pick<Relay, 'at' | 'host'>;

function listening(relays: Listener[]): Promise<boolean[]> {
  const answers = async ({ at, host }: Listener): Promise<boolean> => {
    const socket = connect(host, at === undefined || at === '0.0.0.0' ? '127.0.0.1' : at);
    const connected = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    return connected;
  };
  return Promise.all(relays.map(answers));
}
