// node scripts/bench/terminals.js [TERMINALS]
// Times the echo of a key in `lab class serve`, while all terminals type at once. Needs what `npm run bench` needs.
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { classClient, serveClass } from '../../test/helpers/class-client.js';
import { containerLab } from '../../test/helpers/cluster.js';

const TERMINALS = Number(process.argv[2] ?? 100);
// One code may have 24 pages and terminals open.
const SEATS = Math.ceil(TERMINALS / 20);
const NODES = ['cp1', 'w1'];
const KEYS = 100;
// Five keys a second is a fast typist.
const KEY_MS = 200;

const lab = containerLab({ LAB_SOURCE: 'packages', LAB_OFFLINE: '1' });
const memoryMiB = async (pid) =>
  Math.round(/VmRSS:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))[1] / 1024);

/** Terminals on one node share its shell. So each types a letter of its own, and waits for that letter. */
async function typeOn(terminal, index) {
  const letter = String.fromCharCode(97 + (Math.floor(index / (SEATS * NODES.length)) % 26));
  const echoes = [];
  await delay((index / TERMINALS) * KEY_MS);
  for (let key = 0; key < KEYS; key++) {
    const typed = performance.now();
    terminal.output = '';
    terminal.type(key % 20 === 19 ? `${letter}\n` : letter);
    while (!terminal.output.includes(letter)) await once(terminal.socket, 'message');
    echoes.push(performance.now() - typed);
    await delay(Math.max(0, typed + KEY_MS - performance.now()));
  }
  return echoes;
}

let server;
try {
  const roster = Array.from({ length: SEATS }, (_, index) => `s${index},Student ${index}`);
  await writeFile(path.join(lab.folder, 'roster.csv'), ['id,name', ...roster].join('\n'));
  await writeFile(path.join(lab.folder, 'pair.yaml'), 'cni: vxlan\nworkers: 1\n');
  const created = await lab(['class', 'up', 'roster.csv', '--lab', 'pair.yaml', '--students-get-root']);
  if (created.failed) throw new Error(created.all);
  server = await serveClass(lab);
  const idleMiB = await memoryMiB(server.pid);

  const terminals = [];
  for (let index = 0; index < TERMINALS; index++) {
    const { seat, code } = server.seats[index % SEATS];
    const node = NODES[Math.floor(index / SEATS) % NODES.length];
    const terminal = await classClient(server.url, code, `seats/${seat}`).terminal(`node=${node}`);
    await terminal.shows(`lab@${node}`);
    // Then only the node's echo comes back, and no prompt.
    if (index < SEATS * NODES.length) terminal.type('echo $((6 * 7))-go; cat >/dev/null\n');
    await terminal.shows('42-go');
    terminals.push(terminal);
  }
  const echoes = (await Promise.all(terminals.map(typeOn))).flat().sort((a, b) => a - b);
  const at = (share) => `${echoes[Math.ceil(echoes.length * share) - 1].toFixed(1)} ms`;
  console.log(`${TERMINALS} terminals on ${SEATS} seats, ${echoes.length} keys`);
  console.log(`echo: median ${at(0.5)}, 95th percentile ${at(0.95)}, most ${at(1)}`);
  console.log(`the server's memory: ${idleMiB} MiB idle, ${await memoryMiB(server.pid)} MiB at the end`);
} finally {
  await server?.kill();
  await lab.destroyAll();
}
