// A user's first `up`, with an empty cache. The real host names lead to stand-ins, and lab is not told.
import { appendFile, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { serveOverBadNetwork } from '../helpers/bad-network.js';
import { assertAllPass } from '../helpers/cluster.js';
import { checkout } from '../helpers/command.js';
import { unless } from '../helpers/host.js';
import { packagedUpstream, servesFlannel } from '../helpers/packaged-upstream.js';
import { systemFiles, ubuntuFile } from '../helpers/release-site.js';
import { BIN } from './lab.js';
import { noPackages } from './rig/packages.js';

const { RIG_DIR, RIG_DISK, RIG_PACKAGES_CACHE, LAB_TEST_SEED = 1 } = process.env;
const LAB = servesFlannel ? 'flannel-3node' : 'vxlan-3node';

export const test = unless(ava, noPackages);
export const FIRST_SEED = Number(LAB_TEST_SEED);

const readme = await readFile(join(checkout, 'README.md'), 'utf8');
export const README_COMMAND = /^(npm|node) .* up$/m.exec(readme.replace(/ +#.*/g, ''))[0];
export const NAMED_COMMAND = `lab up ${LAB}`;

let network;
const teardowns = [];

ava.before('start the stand-ins', async () => {
  if (noPackages) return;
  process.env.LAB_CACHE = RIG_PACKAGES_CACHE;
  const scope = { teardown: (undo) => teardowns.push(undo) };
  const site = await packagedUpstream(scope, [...(await systemFiles()), ubuntuFile('.img', RIG_DISK)]);
  network = await serveOverBadNetwork(scope, site, 443);

  const hosts = join(RIG_DIR, 'hosts');
  const before = await readFile(hosts);
  await appendFile(hosts, `\n127.0.0.1 ${Object.keys(site).join(' ')}\n`);
  scope.teardown(() => writeFile(hosts, before));
});

ava.after.always(() => Promise.all(teardowns.map((undo) => undo())));

/** Runs commands as a user who has never run lab, and whose labs and cache are in `folder`. */
export function newUser(folder, variables) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(LAB_|npm_|INIT_CWD)|_proxy$/i.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    NODE_EXTRA_CA_CERTS: network.caFile,
    LAB_HOME: join(folder, 'home'),
    LAB_CACHE: join(folder, 'cache'),
    ...variables,
  };
  const options = { cwd: checkout, env, extendEnv: false, stdin: 'ignore', reject: false, all: true };
  return (line, more) => {
    const [program, ...args] = line.split(' ');
    const [file, ...first] = program === 'lab' ? [process.execPath, BIN] : [program];
    return execa(file, [...first, ...args], { ...options, ...more });
  };
}

/** Runs the command, prints a line of figures, and returns them once the cluster has passed its checks. */
export async function rehearse(t, run, { command, provider, seed, clean, output }) {
  const figures = network.startRound(seed);
  const { exitCode, all, durationMs } = await run(command, output);
  console.log(describe({ command, seed, exitCode, durationMs, clean }, figures));
  t.is(exitCode, 0, all);

  // A failed request must not make lab settle for another lab or source.
  const status = await run('lab status --json');
  t.like(JSON.parse(status.stdout), { name: LAB, provider, source: 'upstream', offline: false });
  const check = await run('lab check --json');
  assertAllPass(t, { ...JSON.parse(check.stdout), exitCode: check.exitCode, stderr: check.stderr });
  return figures;
}

function describe({ command, seed, exitCode, durationMs, clean }, { requests, connections, bytes, failures }) {
  const failed = Object.entries(failures).map(([failure, count]) => `${failure}: ${count}`);
  return [
    seed === undefined ? 'clean' : `seed ${seed}`,
    command,
    `exit ${exitCode} after ${Math.round(durationMs / 1000)} s`,
    `${requests} requests (${failed.join(', ')})`,
    `${connections} connections`,
    `${(bytes / 2 ** 20).toFixed(1)} MiB${clean ? ` (${(bytes / clean.bytes).toFixed(3)} x clean)` : ''}`,
  ].join(' | ');
}
