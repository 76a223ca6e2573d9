// A provider whose machines are SSH servers in this process. Every command on them succeeds.
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import ssh2 from 'ssh2';
import { createContext } from '../../../dist/app/actions/context.js';
import { up } from '../../../dist/app/actions/up.js';
import { PROVIDERS } from '../../../dist/machines/providers/index.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { temporaryFolder, useNewHome } from '../../helpers/command.js';

process.env.LAB_CACHE = temporaryFolder();

async function listen(hostKey, port) {
  const server = new ssh2.Server({ hostKeys: [hostKey] }, (client) => {
    client.on('error', () => {});
    client.on('authentication', (attempt) => attempt.accept());
    client.on('session', (open) =>
      open().on('exec', (accept) => {
        const channel = accept();
        channel.exit(0);
        channel.end();
      }),
    );
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** `calls` lists what the provider was asked to change. `saved` has the ids of its snapshots. */
function testProvider(name) {
  const calls = [];
  const states = {};
  const saved = new Set();
  const servers = new Map();
  const paused = [];
  const stopNode = (node) => {
    servers.get(node).close();
    servers.delete(node);
    paused.length = 0;
    states[node] = 'stopped';
  };
  const stop = () => [...servers.keys()].map(stopNode);
  const start = async ({ forwards, keys }, isWanted) => {
    for (const { node, host } of forwards.filter(({ node, guest }) => guest === 22 && !servers.has(node))) {
      if (!isWanted(node)) continue;
      servers.set(node, await listen(keys.hosts[node].private, host));
      states[node] = 'running';
    }
  };
  const recorded = (call, work) => async (machines, argument) => {
    calls.push(call);
    await work(machines, argument);
  };
  return {
    name,
    calls,
    saved,
    stop,
    doctor: async () => [],
    status: async ({ plan }) => Object.fromEntries(plan.nodes.map(({ name }) => [name, states[name] ?? 'missing'])),
    start: recorded('start', (machines) => start(machines, () => true)),
    startNode: recorded('start node', (machines, node) => start(machines, (one) => one === node)),
    haltNode: recorded('halt node', (_machines, node) => stopNode(node)),
    halt: recorded('halt', stop),
    pause: recorded('pause', () => paused.push(...servers.keys())),
    resume: recorded('resume', () => paused.splice(0)),
    paused: async () => paused,
    powerOff: recorded('power off', stop),
    destroy: recorded('destroy', stop),
    remove: (_machines, nodes) => calls.push(`remove ${nodes}`),
    snapshots: {
      save: recorded('save', (_machines, id) => saved.add(id)),
      restore: recorded('restore', () => {}),
      delete: recorded('delete', (_machines, id) => saved.delete(id)),
    },
  };
}

/** Gives a serial test an empty home, and replaces every provider. The lab `mine` uses `provider`. */
export function setUp(t) {
  const home = useNewHome();
  for (const name of Object.keys(PROVIDERS)) PROVIDERS[name] = testProvider(name);
  const providers = { ...PROVIDERS };
  t.teardown(() => Object.values(providers).map(({ stop }) => stop()));
  const said = [];
  const asked = [];
  const context = (changes) =>
    createContext({
      progress: { ...silentProgress, say: (line) => said.push(line) },
      consent: async (loss) => asked.push(loss),
      ...changes,
    });
  const upWith = async (yaml, request = {}, given = context()) => {
    const lab = path.join(home, 'mine.yaml');
    await writeFile(lab, `cni: vxlan\n${yaml}`);
    return up(
      { lab, images: [], machinesOnly: true, flags: {}, defaults: { provider: 'container' }, ...request },
      given,
    );
  };
  return { home, providers, provider: providers.container, said, asked, context, upWith };
}
