import { existsSync } from 'node:fs';
import path from 'node:path';
import test from 'ava';
import { chooseSource, defaultLabFiles } from '../../../dist/app/actions/choose-source.js';
import { clock } from '../../../dist/artifacts/cache/retry.js';
import { labCommand, temporaryFolder } from '../../helpers/command.js';
import { lacking, unless } from '../../helpers/host.js';
import { closedPort, serve } from '../../helpers/server.js';

process.env.LAB_CACHE = temporaryFolder();
clock.pause = async () => {};
const closed = `http://127.0.0.1:${await closedPort()}`;
const defaults = await defaultLabFiles();

async function choose(mirrors, asked) {
  process.env.LAB_MIRRORS = mirrors;
  const { file, source, remarks } = await chooseSource(defaults, asked, false);
  return [file.name, source, ...remarks];
}

test.serial('where upstream answers, `up` with no lab takes flannel from it', async (t) => {
  const { url } = await serve(t, (_request, response) => response.end());
  t.deepEqual(await choose(`*=${url}`), ['flannel-3node', 'upstream']);
});

test.serial("where a filter blocks only flannel's registry, it takes vxlan from upstream and says so", async (t) => {
  const { url } = await serve(t, (request, response) =>
    response.writeHead(request.url.startsWith('/ghcr.io') ? 403 : 200).end(),
  );
  t.deepEqual(await choose(`*=${url}`), [
    'vxlan-3node',
    'upstream',
    'Cannot reach ghcr.io: the server returned 403 Forbidden for /ghcr.io/v2/. Using vxlan-3node instead of flannel-3node.',
  ]);
});

unless(test.serial, lacking('micromamba'))(
  'where upstream is unreachable, it takes vxlan from packages and says so',
  async (t) => {
    t.deepEqual(await choose(`*=${closed}`), [
      'vxlan-3node',
      'packages',
      'Cannot reach dl.k8s.io, github.com and registry.k8s.io: the connection was refused. Using the packages source instead. Using vxlan-3node instead of flannel-3node.',
    ]);
  },
);

test.serial('a host that fails for a moment changes nothing', async (t) => {
  let failures = 0;
  const { url } = await serve(t, (request, response) => {
    if (request.url.startsWith('/ghcr.io') && failures++ < 8) request.socket.resetAndDestroy();
    else response.end();
  });
  t.deepEqual(await choose(`*=${url}`), ['flannel-3node', 'upstream']);
});

test.serial('a busy host or a sign-in page stops the command, and never changes the lab or the source', async (t) => {
  const busy = await serve(t, ({ url }, response) => response.writeHead(url.startsWith('/ghcr.io') ? 503 : 200).end());
  await t.throwsAsync(choose(`*=${busy.url}`), {
    message: 'Cannot reach ghcr.io: the server returned 503 Service Unavailable.',
  });
  const portal = await serve(t, (_request, response) => response.end('<!DOCTYPE html><title>Guest Wi-Fi</title>'));
  const { advice } = await t.throwsAsync(choose(`*=${portal.url}`), { message: /the response is a web page/ });
  t.regex(advice[0], /open a browser and sign in/);
});

test.serial('a source that was asked for is never swapped', async (t) => {
  await t.throwsAsync(choose(`*=${closed}`, 'upstream'), { message: /^Cannot reach dl.k8s.io/ });
});

test('a named lab is never swapped: without its images it exits 3 before anything is made', async (t) => {
  const lab = labCommand({ LAB_MIRRORS: `*=${closed}`, LAB_PROVIDER: 'container' });
  const { exitCode, checks, stderr } = await lab.json(['up', 'flannel-3node']);
  t.deepEqual([exitCode, checks], [3, []]);
  // This advice comes from the packages source, which only Linux has.
  t.is(/--image flannel=/.test(stderr), process.platform === 'linux');
  t.regex(stderr, /lab up vxlan-3node/);
  t.false(existsSync(path.join(lab.home, 'labs')));
});

test('an archive that is not there is bad input', async (t) => {
  const lab = labCommand({ LAB_SOURCE: 'packages', LAB_PROVIDER: 'container', LAB_OFFLINE: '1' });
  const { exitCode, stderr } = await lab(['up', 'vxlan-3node', '--image', 'probe=gone.tar']);
  t.is(exitCode, 2);
  t.regex(stderr, /there is no file .*gone.tar/);
});

test('doctor predicts the refusal that `up` would give', async (t) => {
  const lab = labCommand({ LAB_SOURCE: 'packages', LAB_PROVIDER: 'container', LAB_OFFLINE: '1' });
  const { exitCode, checks } = await lab.json(['doctor', 'flannel-3node']);
  t.is(exitCode, 3);
  t.regex(checks.find(({ id, status }) => id === 'source' && status === 'fail').detail, /needs the images flannel/);
});
