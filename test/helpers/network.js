import { once } from 'node:events';
import { execa } from 'execa';
import { searchPath } from '../../dist/util/programs.js';

/** A network namespace with loopback alone, for as long as the test lasts. `enter` goes before a command. Needs root. */
export async function emptyNetwork(t) {
  const env = { PATH: searchPath() };
  const holder = execa('unshare', ['--net', 'sh', '-ec', 'ip link set lo up; echo made; exec cat'], {
    env,
    reject: false,
  });
  t.teardown(() => holder.kill());
  await once(holder.stdout, 'data');
  const enter = ['nsenter', `--net=/proc/${holder.pid}/ns/net`];
  const run = (script, options) =>
    execa(enter[0], [enter[1], 'sh', '-ec', script], { env, all: true, stdin: 'ignore', ...options });
  return { pid: holder.pid, enter, run };
}
