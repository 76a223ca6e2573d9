// An Incus cluster in the rig, and a client that reaches it over HTTPS, as a teacher's laptop would.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { waitUntil } from '../../../../dist/util/wait.js';

// member.sh mounts a Btrfs disk above it.
const POOL = '/var/lib/incus/storage-pools/default';

const addressOf = (number) => `198.51.100.${number}`;

/** Starts the members m1 to mN in a new folder. Returns the client's variables, and each member's power switch. */
export async function startIncusCluster(root, folder, size) {
  await execa`ip link add members up type bridge`;
  await execa`ip address add ${addressOf(254)}/24 dev members`;
  const env = await installClient(root, folder);
  const incus = (args, options) =>
    execa('incus', args, { stdin: 'ignore', ...options, env: { ...env, ...options?.env } });

  const members = {};
  for (let number = 1; number <= size; number++) {
    const name = `m${number}`;
    members[name] = member(root, join(folder, name), name, addressOf(number), incus);
    await members[name].powerOn();
    const token = number > 1 && (await members.m1.incus(['cluster', 'add', name, '--quiet'])).stdout;
    const input = JSON.stringify(token ? joining(addressOf(number), token) : founding(name, addressOf(number)));
    await members[name].incus(['admin', 'init', '--preseed'], { stdin: 'pipe', input });
  }
  const { stdout: token } = await members.m1.incus(['config', 'trust', 'add', 'teacher', '--quiet']);
  await incus(['remote', 'add', 'school', token]);
  await incus(['remote', 'switch', 'school']);
  return { env, members };
}

/** The client needs the libraries of its own root. */
async function installClient(root, folder) {
  const libraries = join(root, 'usr/lib/x86_64-linux-gnu');
  const command = `'${libraries}/ld-linux-x86-64.so.2' --library-path '${libraries}' '${root}/usr/bin/incus'`;
  await mkdir(join(folder, 'bin'), { recursive: true });
  await writeFile(join(folder, 'bin/incus'), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  return {
    PATH: `${join(folder, 'bin')}:${process.env.PATH}`,
    INCUS_CONF: join(folder, 'client'),
    // Keeps an Incus of this computer out of reach.
    INCUS_DIR: join(folder, 'no-local-server'),
  };
}

function member(root, folder, name, address, client) {
  const incus = (args, options) => client(['--force-local', ...args], { ...options, env: { INCUS_SOCKET: socket } });
  const socket = join(folder, 'sockets/incus');
  let running;
  return {
    incus,
    async powerOn() {
      await mkdir(folder, { recursive: true });
      const log = { file: join(folder, 'log'), append: true };
      running = execa({
        stdout: log,
        stderr: log,
        reject: false,
      })`${import.meta.dirname}/member.sh ${root} ${folder} ${name} ${address}`;
      const isReady = async () => !(await incus(['admin', 'waitready', '--timeout=1'], { reject: false })).failed;
      await waitUntil(async () => running.exitCode !== null || isReady(), { seconds: 120 });
      if (!(await isReady())) throw new Error(`${name} did not start. See ${log.file}.`);
    },
    async powerOff() {
      running.stdin.end();
      await running;
    },
  };
}

function founding(name, address) {
  return {
    config: { 'core.https_address': `${address}:8443` },
    storage_pools: [{ name: 'default', driver: 'btrfs', config: { source: POOL } }],
    networks: [
      {
        name: 'incusbr0',
        type: 'bridge',
        config: { 'ipv4.address': '10.200.0.1/24', 'ipv4.nat': 'true', 'ipv6.address': 'none' },
      },
    ],
    profiles: [
      {
        name: 'default',
        devices: {
          root: { type: 'disk', path: '/', pool: 'default' },
          eth0: { type: 'nic', name: 'eth0', network: 'incusbr0' },
        },
      },
    ],
    cluster: { enabled: true, server_name: name },
  };
}

function joining(address, token) {
  return {
    cluster: {
      enabled: true,
      server_address: `${address}:8443`,
      cluster_token: token,
      member_config: [{ entity: 'storage-pool', name: 'default', key: 'source', value: POOL }],
    },
  };
}
