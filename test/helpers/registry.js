// A real registry on loopback, behind stand-ins for the hosts that registry.k8s.io and ghcr.io are made of.
import { randomUUID, sign, X509Certificate } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { sha256 } from '../../dist/util/files.js';
import { hostArchitecture } from '../../dist/util/platform.js';
import { waitUntil } from '../../dist/util/wait.js';
import { temporaryFolder } from './command.js';
import { closedPort } from './server.js';
import { redirect, signedStorage } from './stand-in.js';

const DOCKER = 'application/vnd.docker';
const PASSED_ON = ['content-type', 'docker-content-digest', 'www-authenticate'];

const ARTIFACT_REGISTRY = 'us-west1-docker.pkg.dev';
const PROJECT = '/k8s-artifacts-prod/images';
const BUCKET = 'prod-registry-k8s-io-us-west-1.s3.dualstack.us-west-1.amazonaws.com';
const GHCR_STORAGE = 'pkg-containers.githubusercontent.com';

export async function startRegistry(t) {
  const folder = temporaryFolder();
  const tokenFor = await tokenMaker(folder);
  const address = `127.0.0.1:${await closedPort()}`;
  const rootcertbundle = path.join(folder, 'cert.pem');
  const config = {
    version: '0.1',
    http: { addr: address },
    storage: { filesystem: { rootdirectory: folder } },
    auth: { token: { realm: 'https://ghcr.io/token', service: 'ghcr.io', issuer: 'test', rootcertbundle } },
  };
  await writeFile(path.join(folder, 'config.yml'), JSON.stringify(config));
  const server = execa('docker-registry', ['serve', path.join(folder, 'config.yml')], {
    stdio: 'ignore',
    reject: false,
  });
  t.teardown(() => server.kill());
  const url = `http://${address}`;
  if (!(await waitUntil(() => fetch(url).then(Boolean, () => false), { seconds: 60 }))) {
    throw new Error('docker-registry did not start.');
  }

  return {
    tokenFor,
    push: (repository, tag, image) =>
      pushImage(`${url}/v2/${repository}`, tokenFor(repository, ['pull', 'push']), tag, image),
    async ask(pathname, { accept = '*/*', authorization = '' }, method = 'GET') {
      const response = await fetch(`${url}${pathname}`, { method, headers: { accept, authorization } });
      const headers = Object.fromEntries([...response.headers].filter(([name]) => PASSED_ON.includes(name)));
      return { status: response.status, headers, body: Buffer.from(await response.arrayBuffer()) };
    },
    blobFile: (hex) => path.join(folder, 'docker/registry/v2/blobs/sha256', hex.slice(0, 2), hex, 'data'),
  };
}

const blobIn = (pathname) => /sha256:([\da-f]{64})$/.exec(pathname.includes('/manifests/') ? '' : pathname)?.[1];

/** It only redirects. See cmd/archeio in kubernetes/registry.k8s.io. */
export function kubernetesRegistrySite({ ask, tokenFor, blobFile }) {
  const challenge = 'Bearer realm="https://registry.k8s.io/token",service="registry.k8s.io"';
  return {
    'registry.k8s.io'({ pathname }, { authorization }) {
      if (pathname === '/token') return { body: JSON.stringify({ token: randomUUID(), expires_in: 3600 }) };
      if (pathname === '/v2/') return authorization ? {} : { status: 401, headers: { 'www-authenticate': challenge } };
      const blob = blobIn(pathname);
      if (blob) return redirect(307, `https://${BUCKET}/containers/images/sha256:${blob}`);
      return redirect(307, `https://${ARTIFACT_REGISTRY}${pathname.replace('/v2', `/v2${PROJECT}`)}`);
    },
    [ARTIFACT_REGISTRY]({ pathname }, { accept }) {
      const own = pathname.replace(PROJECT, '');
      const [, repository] = /^\/v2\/(.+)\/manifests\//.exec(own) ?? [];
      return ask(own, { accept, authorization: `Bearer ${tokenFor(repository, ['pull'])}` });
    },
    // S3 refuses a bearer token.
    [BUCKET]: ({ pathname }, { authorization }) =>
      authorization ? { status: 400 } : { file: blobFile(blobIn(pathname)) },
  };
}

/** It wants a token for each repository, and keeps its blobs behind signed links. */
export function githubRegistrySite({ ask, tokenFor, blobFile }) {
  const storage = signedStorage({ status: 403 });
  return {
    async 'ghcr.io'({ pathname, searchParams }, headers) {
      const [, repository] = searchParams.get('scope')?.split(':') ?? [];
      if (pathname === '/token') return { body: JSON.stringify({ token: tokenFor(repository, ['pull']) }) };
      const blob = blobIn(pathname);
      const answer = await ask(pathname, headers, blob ? 'HEAD' : 'GET');
      if (!blob || answer.status !== 200) return answer;
      return redirect(307, storage.link(`https://${GHCR_STORAGE}/ghcr1/blobs/sha256:${blob}`, blobFile(blob)));
    },
    [GHCR_STORAGE]: storage.answer,
  };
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
    const claims = { iss: 'test', aud: 'ghcr.io', sub: '', jti: randomUUID(), iat: now, nbf: now - 10, exp: now + 300 };
    const signed = [
      { typ: 'JWT', alg: 'RS256', x5c },
      { ...claims, access: [{ type: 'repository', name, actions }] },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${sign('sha256', Buffer.from(signed), key).toString('base64url')}`;
  };
}

/** Publishes an image in Docker's format, behind a decoy for another architecture. */
async function pushImage(repository, token, tag, image) {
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
  const putImage = async (architecture, { config, layers }) => ({
    platform: { os: 'linux', architecture },
    ...(await putManifest(`${DOCKER}.distribution.manifest.v2+json`, {
      config: await putBlob(`${DOCKER}.container.image.v1+json`, Buffer.from(JSON.stringify(config))),
      layers: await Promise.all(layers.map((layer) => putBlob(`${DOCKER}.image.rootfs.diff.tar.gzip`, layer))),
    })),
  });

  const manifests = [
    await putImage('s390x', { config: {}, layers: [Buffer.from('decoy')] }),
    await putImage(hostArchitecture(), image),
  ];
  await putManifest(`${DOCKER}.distribution.manifest.list.v2+json`, { manifests }, tag);
}
