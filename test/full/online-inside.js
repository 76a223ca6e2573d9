// Runs in namespaces of its own with no route out, and plays the host, its LAN and the internet on loopback.
import { createSocket } from 'node:dgram';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import dns from 'dns-packet';
import { execa } from 'execa';
import { containerLab } from '../helpers/cluster.js';
import { temporaryFolder } from '../helpers/command.js';
import { releaseSite, systemFiles } from '../helpers/release-site.js';
import { serveAsMirror } from '../helpers/stand-in.js';

const INTERNET = '203.0.113.10';
const OTHERS = { lan: '192.168.1.10/32', campus: '198.51.100.10/24', podRange: '198.18.0.10/32' };

await execa('ip', ['link', 'set', 'lo', 'up']);
for (const address of [`${INTERNET}/32`, ...Object.values(OTHERS)])
  await execa('ip', ['address', 'add', address, 'dev', 'lo']);
createServer((_request, response) => response.end('reached')).listen(8000);
const resolver = createSocket('udp4', (query, { port, address }) => {
  const { id, questions } = dns.decode(query);
  const answers = questions.filter(({ type }) => type === 'A').map(({ name }) => ({ type: 'A', name, data: INTERNET }));
  resolver.send(
    dns.encode({ type: 'response', id, flags: dns.RECURSION_AVAILABLE, questions, answers }),
    port,
    address,
  );
}).bind(53, '127.0.0.53');

const site = await serveAsMirror({ teardown: () => {} }, await releaseSite(await systemFiles()));
const lab = containerLab({
  LAB_SOURCE: 'upstream',
  LAB_OFFLINE: '0',
  LAB_MIRRORS: `*=${site.url}`,
  LAB_CACHE: temporaryFolder(),
});
await writeFile(path.join(lab.folder, 'resolv.conf'), 'nameserver 127.0.0.53\n');
await execa('mount', ['--bind', path.join(lab.folder, 'resolv.conf'), '/etc/resolv.conf']);
await writeFile(path.join(lab.folder, 'online.yaml'), 'cni: vxlan\nworkers: 0\nnetwork: {pods: 198.18.0.0/16}\n');

const targets = { internet: INTERNET, byName: 'www.example.org', hostLoopback: '10.0.2.2', ...OTHERS };
async function reachedAfter(...up) {
  const { failed, all } = await lab(['up', ...up, '--machines-only']);
  if (failed) throw new Error(all);
  const reached = [];
  for (const [name, address] of Object.entries(targets)) {
    const { stdout } = await lab([
      'ssh',
      'cp1',
      '--',
      'curl',
      '-s',
      '--max-time',
      '3',
      `http://${address.split('/')[0]}:8000`,
    ]);
    if (stdout === 'reached') reached.push(name);
  }
  await lab(['halt']);
  return reached;
}

try {
  console.log(JSON.stringify({ online: await reachedAfter('online.yaml'), offline: await reachedAfter('--offline') }));
} finally {
  await lab.destroyAll();
}
process.exit(0);
