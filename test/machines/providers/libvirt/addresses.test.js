import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'ava';
import { relaysOf } from '../../../../dist/machines/providers/libvirt/addresses.js';
import { hostWith } from '../vagrant/recording.js';

const LEASE = ' vnet0      02:00:00:00:00:01    ipv4         192.168.121.40/24';
const relayTo = (address) => [{ host: 40022, address, guest: 22 }];

/** The relays of a one-node lab, given what `virsh domifaddr` prints each time and the relays that were open. */
async function relays(t, answers, saved = []) {
  const dir = await mkdtemp(join(tmpdir(), 'lab-addresses-'));
  t.teardown(() => rm(dir, { recursive: true }));
  await writeFile(join(dir, 'relays.json'), JSON.stringify({ version: 1, relays: saved }));
  const host = hostWith({ run: async () => ({ ok: true, stdout: answers.shift() ?? '', stderr: '' }) });
  const plan = { nodes: [{ name: 'cp1', macs: { nat: '02:00:00:00:00:01' } }] };
  const forwards = [{ node: 'cp1', guest: 22, host: 40022 }];
  return relaysOf(host, { id: 'demo', dir, plan, forwards, timeoutScale: answers.length > 0 ? 1 : 0 });
}

test('a lease is waited for', async (t) => {
  t.deepEqual(await relays(t, ['', LEASE]), relayTo('192.168.121.40'));
});

test('a new lease replaces the earlier address, which is used if the lease has expired', async (t) => {
  t.deepEqual(await relays(t, [LEASE], relayTo('192.168.121.9')), relayTo('192.168.121.40'));
  t.deepEqual(await relays(t, [''], relayTo('192.168.121.9')), relayTo('192.168.121.9'));
});

test('a node that never gets an address is named', async (t) => {
  await t.throwsAsync(relays(t, []), { message: 'cp1 did not get an IP address from libvirt.' });
});
