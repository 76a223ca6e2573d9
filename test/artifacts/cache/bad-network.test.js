// A complete first download, from hosts that redirect and ask for tokens, over a network that fails.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { chooseSource, defaultLabFiles } from '../../../dist/app/actions/choose-source.js';
import { boxFilePart } from '../../../dist/artifacts/boxes/file.js';
import { fillBundle } from '../../../dist/artifacts/bundle/index.js';
import { pullImage } from '../../../dist/artifacts/bundle/registry.js';
import { ensurePart } from '../../../dist/artifacts/cache/part.js';
import { clock } from '../../../dist/artifacts/cache/retry.js';
import { boxOf } from '../../../dist/config/boxes.js';
import { planLab } from '../../../dist/config/plan/index.js';
import { parseReference } from '../../../dist/config/plan/reference.js';
import { sha256 } from '../../../dist/util/files.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { temporaryFolder } from '../../helpers/command.js';
import { serve } from '../../helpers/server.js';
import { toyContent } from '../../helpers/toy-upstream.js';

const test = ava.serial;
const contentAt = await toyContent('x'.repeat(200_000));
const FAULTS = ['reset', 'cut', 429, 503];
clock.pause = async () => {};

/** One request in five. A URL's own count decides, so the order of parallel requests does not matter. */
function randomFaults(seed) {
  return (url, count) => FAULTS[Number.parseInt(sha256(`${seed} ${url} ${count}`).slice(0, 8), 16) % 20];
}

async function startHosts(t, faultOf = () => undefined) {
  const seen = { urls: [], bytes: 0, connections: 0, faults: 0 };
  const state = { token: 'first' };
  const answerTo = ({ url, headers }) => {
    if (url.startsWith('/token')) return [200, {}, JSON.stringify({ token: state.token })];
    if (url.includes('/v2/') && !url.startsWith('/storage') && headers.authorization !== `Bearer ${state.token}`) {
      return [401, { 'www-authenticate': `Bearer realm="${server.url}/token",scope="${url.split('/manifests')[0]}"` }];
    }
    if (!url.startsWith('/storage')) return [307, { location: `/storage${url}` }];
    const start = Number(/\d+/.exec(headers.range ?? '')?.[0] ?? 0);
    return [start ? 206 : 200, {}, Buffer.from(contentAt(url.slice('/storage'.length))).subarray(start)];
  };
  const server = await serve(t, (request, response) => {
    const fault = faultOf(request.url, seen.urls.filter((url) => url === request.url).length, state);
    seen.urls.push(request.url);
    if (fault) seen.faults += 1;
    if (typeof fault === 'number') return response.writeHead(fault, { 'retry-after': '1' }).end();
    const [status, headers, body = ''] = answerTo(request);
    if (fault === 'reset' || (fault && !body)) return request.socket.resetAndDestroy();
    const sent = body.slice(0, fault ? body.length / 2 : undefined);
    seen.bytes += sent.length;
    response.writeHead(status, { ...headers, 'content-length': body.length });
    if (fault) response.write(sent, () => request.socket.destroy());
    else response.end(sent);
  });
  server.on('connection', () => seen.connections++);
  process.env.LAB_CACHE = temporaryFolder();
  process.env.LAB_MIRRORS = `*=${server.url}`;
  return seen;
}

async function firstDownload(progress = silentProgress) {
  const { file, source, remarks } = await chooseSource(await defaultLabFiles(), undefined, true, progress);
  const { id } = await fillBundle(planLab(file, { source }).plan, true, progress);
  const box = boxOf({ os: 'ubuntu', provider: 'virtualbox' }, 'amd64');
  const disk = await ensurePart(boxFilePart(box.name, box.file, 'amd64', true), progress);
  return { lab: file.name, source, remarks, id, disk: disk.files[0].sha256 };
}

function pull() {
  const fill = (folder, note) => pullImage(parseReference('ghcr.io/a/b:v1'), path.join(folder, 'b.tar'), true, note);
  return ensurePart({ key: 'image', title: 'Download b', fill }, silentProgress);
}

const kindsOf = ({ urls }) =>
  urls.filter((url) => !url.startsWith('/storage')).map((url) => /token|manifests|blobs/.exec(url)[0]);

test('with one request in five failing, ten of ten first downloads work, with at most 1.2 times the bytes', async (t) => {
  const clean = await startHosts(t);
  const expected = await firstDownload();
  t.like(expected, { lab: 'flannel-3node', source: 'upstream', remarks: [] });
  t.deepEqual(await readdir(path.join(process.env.LAB_CACHE, 'downloads')), []);
  t.log('clean', clean.urls.length, 'requests,', clean.connections, 'connections');
  for (let seed = 0; seed < 10; seed++) {
    const [seen, said] = [await startHosts(t, randomFaults(seed)), []];
    t.deepEqual(await firstDownload({ ...silentProgress, say: (line) => said.push(line) }), expected);
    t.log(`seed ${seed}: ${seen.faults} of ${seen.urls.length} failed, ${(seen.bytes / clean.bytes).toFixed(2)} x`);
    t.true(seen.faults > seen.urls.length / 10);
    t.true(seen.bytes <= 1.2 * clean.bytes);
    t.regex(said.join('\n'), /^Download .*: the server returned (429|503) .*; retry \d+ in \d+ s$/m);
  }
});

test('an image takes one token, each manifest once, and few connections', async (t) => {
  const seen = await startHosts(t);
  await pull();
  t.deepEqual(kindsOf(seen), ['manifests', 'token', 'manifests', 'manifests', 'blobs', 'blobs', 'blobs']);
  t.true(seen.connections <= 2);
});

test('a token that expires between two layers is renewed', async (t) => {
  const seen = await startHosts(t, (url, _count, state) => {
    if (/^\/storage.*blobs/.test(url)) state.token = 'second';
  });
  await pull();
  t.deepEqual(kindsOf(seen).slice(4), ['blobs', 'blobs', 'token', 'blobs', 'blobs']);
});

test('the finished layers of an image that failed are not downloaded again', async (t) => {
  let blobs = 0;
  const seen = await startHosts(t, (url) => (/^\/ghcr.*blobs/.test(url) && ++blobs === 3 ? 403 : undefined));
  await t.throwsAsync(pull(), { message: /403 Forbidden/ });
  await pull();
  t.is(blobs, 4);
  t.is(seen.faults, 1);
});
