// Reads what an image archive says about itself, in Docker's layout or in OCI's.
import path from 'node:path';
import { list } from 'tar';
import * as z from 'zod';
import { badInput, codeOf, whyUnreadable } from '../../util/errors.js';
import { parseJson } from '../../util/json.js';

export interface ImageArchiveFacts {
  /** As containerd names the images when it imports them. They may be short, such as `app:1`. */
  names: string[];
  imageCount: number;
  /** Such as linux/amd64. */
  platforms: string[];
}

const MAX_JSON_BYTES = 2 ** 20;
const annotations = z.record(z.string(), z.string()).default({});
const ociIndex = z.object({ manifests: z.array(z.object({ annotations })) });
const dockerManifest = z.array(z.object({ RepoTags: z.array(z.string()).nullish() }));
const imageConfig = z.object({ os: z.string(), architecture: z.string(), rootfs: z.object({}) });

/** `what` names the image in an error. The archive may be compressed with gzip. */
export async function readImageArchive(file: string, what = 'an image'): Promise<ImageArchiveFacts> {
  const refuse = (reason: string): Error => notAnImageArchive(file, what, reason);
  const documents = new Map<string, Promise<unknown>>();
  await list({
    file,
    strict: true,
    filter: (_member, { size }) => size <= MAX_JSON_BYTES,
    onReadEntry(entry) {
      const document = entry.concat().then((bytes) => parseJson(bytes.toString()));
      documents.set(
        path.posix.normalize(entry.path),
        document.catch(() => undefined),
      );
    },
  }).catch((error: unknown) => {
    throw refuse(/^E[A-Z]+$/.test(codeOf(error) ?? '') ? whyUnreadable(error) : 'it is not a complete tar archive');
  });

  const oci = ociIndex.safeParse(await documents.get('index.json')).data?.manifests.map(({ annotations }) => {
    const name = annotations['io.containerd.image.name'] ?? annotations['org.opencontainers.image.ref.name'];
    // A tag alone, such as `latest`, is no name.
    return name && /[/:@]/.test(name) ? [name] : [];
  });
  const docker = dockerManifest
    .safeParse(await documents.get('manifest.json'))
    .data?.map(({ RepoTags }) => RepoTags ?? []);
  const images = oci ?? docker;
  if (!images?.length) throw refuse('it contains no image');
  const configs = (await Promise.all(documents.values())).flatMap((one) => imageConfig.safeParse(one).data ?? []);
  // Build attestations are images for the platform unknown/unknown.
  const platforms = configs.filter(({ os }) => os !== 'unknown').map(({ os, architecture }) => `${os}/${architecture}`);
  return { names: [...new Set(images.flat())], imageCount: images.length, platforms: [...new Set(platforms)] };
}

export function notAnImageArchive(file: string, what: string, reason: string): Error {
  return badInput(
    `Cannot use ${file} as ${what}: ${reason}.`,
    'Use an archive from `docker save`, `podman save` or `ctr images export`.',
  );
}
