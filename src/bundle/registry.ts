import * as z from 'zod';
import { download } from '../cache/download.js';
import { fetchText, refusal, request, Unreachable } from '../cache/http.js';
import { isLoopback } from '../cache/mirrors.js';
import type { ImageReference } from '../plan/reference.js';
import { formatReference } from '../plan/reference.js';
import { hostLacks } from '../support/errors.js';
import { parseJson, sha256 } from '../support/files.js';
import { type Architecture, hostArchitecture } from '../support/platform.js';
import type { Note } from '../support/progress.js';
import { ImageArchive } from './oci.js';

const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
];

// A digest becomes a file name, so nothing but a digest may pass for one.
const descriptor = z.object({ digest: z.string().regex(/^sha256:[\da-f]{64}$/) });
const platform = z.object({ os: z.string(), architecture: z.string() });
const indexSchema = z.object({ manifests: z.array(descriptor.extend({ platform: platform.optional() })) });
const manifestSchema = z.object({ config: descriptor, layers: z.array(descriptor) });
const tokenSchema = z.object({ token: z.string().optional(), access_token: z.string().optional() });

interface Repository {
  url: string;
  offline: boolean;
}

export function registryUrl({ registry }: ImageReference): string {
  const host = registry === 'docker.io' ? 'registry-1.docker.io' : registry;
  // As with Docker, a registry on this computer needs no certificate.
  return `${isLoopback(`http://${host}`) ? 'http' : 'https'}://${host}/v2/`;
}

/** Saves the image for one architecture as an archive, every piece checked against its digest. */
export async function pullImage(
  image: ImageReference,
  file: string,
  offline: boolean,
  note: Note,
  architecture: Architecture = hostArchitecture(),
): Promise<void> {
  const repository = { url: `${registryUrl(image)}${image.repository}`, offline };
  let found = await fetchManifest(repository, image.version);
  const index = indexSchema.safeParse(found.json).data;
  if (index) {
    const ours = index.manifests.find(
      (entry) => entry.platform?.os === 'linux' && entry.platform.architecture === architecture,
    );
    if (!ours) throw hostLacks(`${formatReference(image)} is not published for linux/${architecture}.`);
    found = await fetchManifest(repository, ours.digest);
  }
  const manifest = manifestSchema.safeParse(found.json).data;
  if (!manifest) throw hostLacks(`What ${image.registry} sent for ${formatReference(image)} is not an image.`);

  const archive = new ImageArchive(file);
  const blobs = [...new Set([manifest.config, ...manifest.layers].map(({ digest }) => digest))];
  for (const [position, digest] of blobs.entries()) {
    await download({
      url: `${repository.url}/blobs/${digest}`,
      // Tokens last a few minutes, less than a large layer takes on a slow network.
      headers: await authorization(repository, image.version),
      checksum: digest,
      to: await archive.blobFile(digest),
      offline,
      note: (status) => note(`piece ${position + 1} of ${blobs.length}, ${status}`),
    });
  }
  await archive.finish(await archive.addBlob(found.mediaType, found.bytes), architecture);
}

async function fetchManifest(
  repository: Repository,
  version: string,
): Promise<{ bytes: Buffer; json: unknown; mediaType: string }> {
  const url = `${repository.url}/manifests/${version}`;
  const headers = { accept: MANIFEST_TYPES.join(', '), ...(await authorization(repository, version)) };
  const response = await request(url, { headers, offline: repository.offline });
  if (!response.ok) throw await refusal(response);
  const body = await response.arrayBuffer().catch((error: unknown) => Promise.reject(new Unreachable(url, error)));
  const bytes = Buffer.from(body);
  if (version.startsWith('sha256:') && version !== `sha256:${sha256(bytes)}`) {
    throw hostLacks(`${url} arrived with the wrong checksum.`);
  }
  const mediaType = response.headers.get('content-type')?.split(';')[0] ?? '';
  return { bytes, json: parseJson(bytes.toString()), mediaType };
}

/** Public registries too want a token. The answer to a request without one says where to get it. */
async function authorization({ url, offline }: Repository, version: string): Promise<Record<string, string>> {
  const response = await request(`${url}/manifests/${version}`, {
    headers: { accept: MANIFEST_TYPES.join(', ') },
    offline,
  });
  await response.body?.cancel();
  const challenge = response.status === 401 ? (response.headers.get('www-authenticate') ?? '') : '';
  const pairs = [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(([, key = '', value = '']) => [key, value] as const);
  const { realm, ...query } = Object.fromEntries(pairs);
  if (!/^bearer /i.test(challenge) || !realm || !URL.canParse(realm)) return {};

  const tokenUrl = new URL(realm);
  for (const [key, value] of Object.entries(query)) tokenUrl.searchParams.set(key, value);
  const answer = tokenSchema.safeParse(parseJson(await fetchText(tokenUrl.href, { offline }))).data;
  return { authorization: `Bearer ${answer?.token ?? answer?.access_token ?? ''}` };
}
