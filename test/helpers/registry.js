// A real registry on loopback, set up like the public ones: it wants a token, and redirects to storage for blobs.
import { randomUUID, sign, X509Certificate } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { extract } from 'tar';
import { sha256 } from '../../dist/support/files.js';
import { hostArchitecture } from '../../dist/support/platform.js';
import { waitUntil } from '../../dist/support/wait.js';
import { temporaryFolder } from './command.js';
import { closedPort, serve } from './server.js';

const DOCKER = 'application/vnd.docker';

export async function startRegistry(t) {
  const folder = temporaryFolder();
  const seen = { tokens: 0, blobs: 0, tokensAtStorage: 0 };
  const tokenFor = await tokenMaker(folder);
  const tokens = await serve(t, (request, response) => {
    seen.tokens += 1;
    const [, repository] = (new URL(request.url, 'http://localhost').searchParams.get('scope') ?? '').split(':');
    response.end(JSON.stringify({ token: tokenFor(repository, ['pull']) }));
  });
  const storage = await serve(t, (request, response) => {
    seen.blobs += 1;
    if (request.headers.authorization) seen.tokensAtStorage += 1;
    createReadStream(path.join(folder, request.url)).pipe(response);
  });

  const address = `127.0.0.1:${await closedPort()}`;
  const config = {
    version: '0.1',
    http: { addr: address },
    storage: { filesystem: { rootdirectory: folder } },
    middleware: { storage: [{ name: 'redirect', options: { baseurl: storage.url } }] },
    auth: {
      token: { realm: tokens.url, service: 'test', issuer: 'test', rootcertbundle: path.join(folder, 'cert.pem') },
    },
  };
  await writeFile(path.join(folder, 'config.yml'), JSON.stringify(config));
  const registry = execa('docker-registry', ['serve', path.join(folder, 'config.yml')], {
    stdio: 'ignore',
    reject: false,
  });
  t.teardown(() => registry.kill());
  const url = `http://${address}`;
  t.true(await waitUntil(() => fetch(url).then(Boolean, () => false), { seconds: 30 }));

  const push = (repository, tag, archive) =>
    pushImage(`${url}/v2/${repository}`, tokenFor(repository, ['pull', 'push']), tag, archive);
  return { url, seen, push };
}

async function tokenMaker(folder) {
  const request = [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=test',
    '-keyout',
    'key.pem',
    '-out',
    'cert.pem',
  ];
  await execa('openssl', request, { cwd: folder });
  const key = await readFile(path.join(folder, 'key.pem'));
  const x5c = [new X509Certificate(await readFile(path.join(folder, 'cert.pem'))).raw.toString('base64')];
  return (name, actions) => {
    const now = Math.floor(Date.now() / 1000);
    const claims = { iss: 'test', aud: 'test', sub: '', jti: randomUUID(), iat: now, nbf: now - 10, exp: now + 300 };
    const signed = [
      { typ: 'JWT', alg: 'RS256', x5c },
      { ...claims, access: [{ type: 'repository', name, actions }] },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${sign('sha256', Buffer.from(signed), key).toString('base64url')}`;
  };
}

/** Publishes an archive's image compressed, in Docker's format, behind a decoy for another architecture. */
async function pushImage(repository, token, tag, archive) {
  const call = async (method, url, body, type) => {
    const response = await fetch(url, {
      method,
      body,
      headers: { authorization: `Bearer ${token}`, ...(type && { 'content-type': type }) },
    });
    if (!response.ok) throw new Error(`${method} ${url}: ${await response.text()}`);
    return response;
  };
  const describe = (mediaType, body) => ({ mediaType, digest: `sha256:${sha256(body)}`, size: body.length });
  const putBlob = async (mediaType, body) => {
    const upload = (await call('POST', `${repository}/blobs/uploads/`)).headers.get('location');
    await call('PUT', `${upload}&digest=sha256:${sha256(body)}`, body);
    return describe(mediaType, body);
  };
  const putManifest = async (mediaType, fields, name) => {
    const body = Buffer.from(JSON.stringify({ schemaVersion: 2, mediaType, ...fields }));
    await call('PUT', `${repository}/manifests/${name ?? `sha256:${sha256(body)}`}`, body, mediaType);
    return describe(mediaType, body);
  };
  const putImage = async (architecture, config, layer) => ({
    platform: { os: 'linux', architecture },
    ...(await putManifest(`${DOCKER}.distribution.manifest.v2+json`, {
      config: await putBlob(`${DOCKER}.container.image.v1+json`, config),
      layers: [await putBlob(`${DOCKER}.image.rootfs.diff.tar.gzip`, gzipSync(layer, { level: 1 }))],
    })),
  });

  const layout = temporaryFolder();
  await extract({ file: archive, cwd: layout });
  const blob = ({ digest }) => readFile(path.join(layout, 'blobs', ...digest.split(':')));
  const { config, layers } = JSON.parse(
    await blob(JSON.parse(await readFile(path.join(layout, 'index.json'))).manifests[0]),
  );
  const manifests = [
    await putImage('s390x', Buffer.from('{}'), Buffer.from('decoy')),
    await putImage(hostArchitecture(), await blob(config), await blob(layers[0])),
  ];
  await putManifest(`${DOCKER}.distribution.manifest.list.v2+json`, { manifests }, tag);
}
