import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import test from 'ava';
import { download, publishedChecksum } from '../../../dist/artifacts/cache/download.js';
import { mirrored } from '../../../dist/artifacts/cache/mirrors.js';
import { clock } from '../../../dist/artifacts/cache/retry.js';
import { sha256 } from '../../../dist/util/files.js';
import { temporaryFolder } from '../../helpers/command.js';
import { closedPort, serve } from '../../helpers/server.js';

process.env.LAB_CACHE = temporaryFolder();
// Whatever is not for loopback would go to this proxy, and so nowhere.
process.env.http_proxy = `http://127.0.0.1:${await closedPort()}`;
process.env.https_proxy = process.env.http_proxy;
process.env.no_proxy = '';
clock.pause = async () => {};

function jobFor(content, url, more) {
  const to = path.join(process.env.LAB_CACHE, randomBytes(4).toString('hex'));
  return { url, checksum: sha256(content), to, offline: true, note: () => {}, ...more };
}

/** Sends at most `limit()` bytes of what was asked for, and then does `instead` of finishing. */
function ranged(content, starts, limit = () => content.length, instead = (response) => response.destroy()) {
  return (request, response) => {
    const start = Number(/\d+/.exec(request.headers.range ?? '')?.[0] ?? 0);
    starts.push(start);
    response.writeHead(start > 0 ? 206 : 200, { 'content-length': content.length - start });
    const end = start + limit();
    if (end >= content.length) response.end(content.subarray(start));
    else response.write(content.subarray(start, end), () => instead(response));
  };
}

const stall = () => {};
const cut = (response) => response.socket.end();

test('a download that stalls resumes where it stopped', async (t) => {
  const [content, starts] = [randomBytes(3000), []];
  const server = await serve(
    t,
    ranged(content, starts, () => 1000, stall),
  );
  const job = jobFor(content, server.url, { stallSeconds: 0.5 });
  await download(job);
  t.deepEqual(await readFile(job.to), content);
  t.deepEqual(starts, [0, 1000, 2000]);
});

test('a failed download resumes in a later run', async (t) => {
  const [content, starts] = [randomBytes(3000), []];
  const limits = [1000];
  const server = await serve(
    t,
    ranged(content, starts, () => limits.shift() ?? 0, cut),
  );
  const job = jobFor(content, server.url);
  await t.throwsAsync(download(job), { message: /^Cannot download from 127.0.0.1/ });
  t.false(existsSync(job.to));
  limits.push(3000);
  await download(job);
  t.deepEqual(await readFile(job.to), content);
  t.is(starts.at(-1), 1000);
});

test('the download restarts if the server closes the connection and does not support ranges', async (t) => {
  const content = randomBytes(3000);
  let calls = 0;
  const server = await serve(t, (_request, response) => {
    response.writeHead(200, { 'content-length': content.length });
    if (calls++ > 0) response.end(content);
    else response.write(content.subarray(0, 1000), () => response.destroy());
  });
  const job = jobFor(content, server.url);
  await download(job);
  t.deepEqual(await readFile(job.to), content);
});

test('a file with the wrong checksum is deleted', async (t) => {
  const server = await serve(t, (_request, response) => response.end('something else'));
  const job = jobFor(randomBytes(10), server.url);
  await t.throwsAsync(download(job), { message: /wrong checksum/ });
  t.false(existsSync(job.to) || existsSync(path.join(process.env.LAB_CACHE, 'downloads', job.checksum)));
});

test('a redirect is followed, without the token', async (t) => {
  const content = randomBytes(10);
  const storage = await serve(t, (request, response) => response.end(request.headers.authorization ?? content));
  const registry = await serve(t, (_request, response) => response.writeHead(307, { location: storage.url }).end());
  const job = jobFor(content, registry.url, { headers: { authorization: 'Bearer secret' } });
  await download(job);
  t.deepEqual(await readFile(job.to), content);
});

test('offline, requests go only to loopback, even after a redirect', async (t) => {
  const server = await serve(t, (_request, response) =>
    response.writeHead(302, { location: 'http://lab.invalid/a' }).end(),
  );
  await t.throwsAsync(download(jobFor('a', server.url)), {
    message: /offline, and http:\/\/lab.invalid\/a is not in the cache/,
  });
});

test('a refusal names the URL and the status', async (t) => {
  const server = await serve(t, (_request, response) => response.writeHead(404).end());
  await t.throwsAsync(download(jobFor('b', `${server.url}/kubelet`)), {
    message: `Cannot download from ${new URL(server.url).host}: the server returned 404 Not Found for /kubelet.`,
  });
});

test("publishers' checksum files are read in their common formats", async (t) => {
  const [wanted, other] = [sha256('a'), sha256('b')];
  const forms = [
    wanted,
    `${other}  x.asc\n${wanted} *x\r\n`,
    `-----BEGIN PGP SIGNED MESSAGE-----\n\n${wanted}  release/x\n`,
  ];
  const server = await serve(t, (request, response) => response.end(forms[request.url.slice(1)] ?? `${other}  y`));
  for (const index of forms.keys())
    t.is(await publishedChecksum(`${server.url}/${index}`, 'x', { offline: true }), wanted);
  await t.throwsAsync(publishedChecksum(`${server.url}/page`, 'x', { offline: true }), {
    message: /has no checksum for x/,
  });
});

test.serial('the proxy in the environment is used', async (t) => {
  const content = randomBytes(10);
  const origin = await serve(t, (_request, response) => response.end(content));
  const proxy = await serve(t, () => {});
  proxy.on('connect', (request, socket) => {
    t.is(request.url, 'lab.invalid:80');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(origin.address().port, '127.0.0.1'), socket, () => {});
  });
  const before = process.env.http_proxy;
  process.env.http_proxy = proxy.url;
  const job = jobFor(content, 'http://lab.invalid/file', { offline: false });
  await download(job);
  process.env.http_proxy = before;
  t.deepEqual(await readFile(job.to), content);
});

test.serial('a mirror replaces its host, and * matches all other hosts', (t) => {
  process.env.LAB_MIRRORS = 'dl.k8s.io=https://m.example/k8s/, *=https://m.example/all';
  t.is(mirrored('https://dl.k8s.io/release/a?b'), 'https://m.example/k8s/release/a?b');
  t.is(mirrored('https://ghcr.io/v2/'), 'https://m.example/all/ghcr.io/v2/');
  process.env.LAB_MIRRORS = 'm.example';
  t.throws(() => mirrored('https://ghcr.io/'), { message: /LAB_MIRRORS has an invalid entry: "m.example"/ });
  delete process.env.LAB_MIRRORS;
});
