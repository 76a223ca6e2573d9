import * as z from 'zod';
import type { ImageReference } from '../../config/plan/reference.js';
import { formatReference } from '../../config/plan/reference.js';
import { hostLacks } from '../../util/errors.js';
import { sha256 } from '../../util/files.js';
import { parseJson } from '../../util/json.js';
import { type Architecture, hostArchitecture } from '../../util/platform.js';
import { download } from '../cache/download.js';
import { fetchBytes, fetchText, type RequestOptions, type TokenAuth } from '../cache/http.js';
import { isLoopbackUrl } from '../cache/mirrors.js';
import type { DownloadNote } from '../cache/retry.js';
import { ImageArchive } from './oci.js';

const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
];

// A digest becomes a file name, so its format is checked strictly.
const descriptor = z.object({ digest: z.string().regex(/^sha256:[\da-f]{64}$/) });
const platform = z.object({ os: z.string(), architecture: z.string() });
const indexSchema = z.object({ manifests: z.array(descriptor.extend({ platform: platform.optional() })) });
const manifestSchema = z.object({ config: descriptor, layers: z.array(descriptor) });
const tokenSchema = z.object({ token: z.string().optional(), access_token: z.string().optional() });

interface Repository extends RequestOptions {
  url: string;
}

export function registryUrl({ registry }: ImageReference): string {
  const host = registry === 'docker.io' ? 'registry-1.docker.io' : registry;
  // As with Docker, a registry on this computer needs no certificate.
  return `${isLoopbackUrl(`http://${host}`) ? 'http' : 'https'}://${host}/v2/`;
}

/** Saves the image for one architecture as an archive, every piece checked against its digest. */
export async function pullImage(
  image: ImageReference,
  file: string,
  offline: boolean,
  note: DownloadNote,
  architecture: Architecture = hostArchitecture(),
): Promise<void> {
  const url = `${registryUrl(image)}${image.repository}`;
  const repository = { url, offline, note, credentials: anonymousToken({ offline, note }) };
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
  if (!manifest) throw hostLacks(`The response from ${image.registry} for ${formatReference(image)} is not an image.`);

  const archive = new ImageArchive(file);
  const blobs = [...new Set([manifest.config, ...manifest.layers].map(({ digest }) => digest))];
  for (const [position, digest] of blobs.entries()) {
    await download({
      ...repository,
      url: `${repository.url}/blobs/${digest}`,
      checksum: digest,
      to: await archive.blobFile(digest),
      note: (status, isRetry) => note(`layer ${position + 1} of ${blobs.length}, ${status}`, isRetry),
    });
  }
  await archive.finish(await archive.addBlob(found.mediaType, found.bytes), architecture);
}

async function fetchManifest(
  { url: repository, ...options }: Repository,
  version: string,
): Promise<{ bytes: Buffer; json: unknown; mediaType: string }> {
  const url = `${repository}/manifests/${version}`;
  const { bytes, type } = await fetchBytes(url, { ...options, headers: { accept: MANIFEST_TYPES.join(', ') } });
  if (version.startsWith('sha256:') && version !== `sha256:${sha256(bytes)}`) {
    throw hostLacks(`${url} has the wrong checksum.`, 'A proxy or a mirror may have changed it.');
  }
  return { bytes, json: parseJson(bytes.toString()), mediaType: type };
}

/** Public registries also require a token. A 401 says where to get it, at first and whenever it has expired. */
function anonymousToken(options: RequestOptions): TokenAuth {
  return {
    async renew(challenge) {
      const pairs = [...challenge.matchAll(/(\w+)="([^"]*)"/g)].map(
        ([, key = '', value = '']) => [key, value] as const,
      );
      const { realm, service, scope } = Object.fromEntries(pairs);
      if (!/^bearer /i.test(challenge) || !realm || !URL.canParse(realm)) return;

      const url = new URL(realm);
      if (service) url.searchParams.set('service', service);
      if (scope) url.searchParams.set('scope', scope);
      const answer = tokenSchema.safeParse(parseJson(await fetchText(url.href, options))).data;
      this.authorization = `Bearer ${answer?.token ?? answer?.access_token ?? ''}`;
    },
  };
}
