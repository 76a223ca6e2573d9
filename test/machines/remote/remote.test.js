import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import ssh2 from 'ssh2';
import { ensureKeys } from '../../../dist/cluster/lab/keys.js';
import { pollScript } from '../../../dist/machines/remote/poll.js';
import { Remote } from '../../../dist/machines/remote/remote.js';
import { unlessMissing } from '../../../dist/util/files.js';
import { shellQuote } from '../../../dist/util/text.js';
import { retryUntil, waitUntil } from '../../../dist/util/wait.js';
import { temporaryFolder } from '../../helpers/command.js';
import { unless } from '../../helpers/host.js';

const test = unless(ava, process.platform !== 'linux' && 'needs Linux');

/** A connection to an SSH server that runs commands on this computer, without sudo. */
async function localRemote(t) {
  const { client, hosts } = await ensureKeys(temporaryFolder(), ['cp1']);
  const execute = (accept, _reject, { command }) => {
    const channel = accept();
    const child = spawn('sh', ['-c', command.replace(/^sudo -n /, '')], { detached: true });
    child.stdout.pipe(channel, { end: false });
    child.on('close', (code) => {
      channel.exit(code ?? 137);
      channel.end();
    });
  };
  const server = new ssh2.Server({ hostKeys: [hosts.cp1.private] }, (connection) => {
    connection.on('error', () => {}).on('authentication', (attempt) => attempt.accept());
    connection.on('session', (accept) => accept().on('exec', execute));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const login = { user: 'lab', privateKey: client.private, hostKey: hosts.cp1.public };
  const remote = await Remote.open(
    { node: 'cp1', port: server.address().port, timeoutScale: 1, ...login },
    60,
    () => {},
  );
  t.teardown(() => {
    remote.close();
    server.close();
  });
  return remote;
}

/** Starts `children` in the background, and returns once they run. */
async function startWith(remote, children) {
  const file = path.join(temporaryFolder(), 'pids');
  const script = `{ ${children.map((child) => `${child} & echo $!;`).join(' ')} echo $$; } >${shellQuote(file)}; wait`;
  const result = remote.attempt(script, { seconds: 5 });
  const readPids = async () => (await unlessMissing(readFile(file, 'utf8')))?.match(/\d+/g) ?? [];
  const pids = await retryUntil(readPids, ({ length }) => length > children.length, { seconds: 30 });
  const runs = async (pid) => Boolean(await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => ''));
  const haveEnded = async () => !(await Promise.all(pids.map(runs))).includes(true);
  return { result, pids, end: () => waitUntil(haveEnded, { seconds: 30 }) };
}

test('a script that times out is killed, with children that ignore SIGTERM, or leave its session or environment', async (t) => {
  const children = ['env -i sleep 90', "(trap '' TERM; exec sleep 90)", 'setsid sleep 90'];
  const { result, pids, end } = await startWith(await localRemote(t), children);
  t.is(pids.length, 4);
  t.deepEqual(await result, { stdout: '', stderr: 'Timed out after 5 s.' });
  t.true(await end());
});

test('a script ends by itself if the connection is lost', async (t) => {
  const remote = await localRemote(t);
  const { pids, end } = await startWith(remote, ['sleep 90']);
  remote.close();
  t.is(pids.length, 2);
  t.true(await end());
});

test('a poll ends when its command succeeds, and fails at its deadline', async (t) => {
  const statusOf = async (command, seconds) =>
    (await execa('bash', ['-ec', pollScript(command, seconds, 10)], { reject: false })).exitCode;
  t.deepEqual([await statusOf('((++tries == 3))', 60), await statusOf('false', 1)], [0, 1]);
});
