import { mkdir, readdir, rm, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { copyInto, hashFile, rename } from '../../../util/files.js';
import { hostArchitecture } from '../../../util/platform.js';
import { ImageArchive, packFolder } from '../oci.js';
import { librariesOf } from './debian.js';

export interface ImageRecipe {
  /** Programs and plugins on the host, by their path in the image. Their libraries are included too. */
  programs: Record<string, string>;
  /** Symbolic links' targets, by the link's path. */
  links?: Record<string, string>;
  entrypoint?: string[];
}

/** Makes a one-layer image. `debianRoot` is where shared libraries are taken from. */
export async function assembleImage(recipe: ImageRecipe, debianRoot: string, file: string): Promise<void> {
  const contents = `${file}.contents`;
  const libraries = await librariesOf(Object.values(recipe.programs), debianRoot);
  for (const [inImage, onHost] of [...Object.entries(recipe.programs), ...libraries]) {
    await copyInto(onHost, path.join(contents, inImage));
  }
  for (const [link, target] of Object.entries(recipe.links ?? {})) {
    await mkdir(path.dirname(path.join(contents, link)), { recursive: true });
    await symlink(target, path.join(contents, link));
  }

  // The layer stays uncompressed: every node would spend seconds unpacking it.
  const layerFile = `${file}.layer`;
  await packFolder(contents, (await readdir(contents)).sort(), layerFile);
  await rm(contents, { recursive: true });
  const digest = `sha256:${await hashFile(layerFile)}`;
  const layer = { mediaType: 'application/vnd.oci.image.layer.v1.tar', digest, size: (await stat(layerFile)).size };
  const archive = new ImageArchive(file);
  await rename(layerFile, await archive.blobFile(digest));

  const addJson = (mediaType: string, value: object): ReturnType<ImageArchive['addBlob']> =>
    archive.addBlob(mediaType, Buffer.from(JSON.stringify(value)));
  const config = await addJson('application/vnd.oci.image.config.v1+json', {
    os: 'linux',
    architecture: hostArchitecture(),
    config: { Env: ['PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin'], Entrypoint: recipe.entrypoint },
    rootfs: { type: 'layers', diff_ids: [digest] },
  });
  const mediaType = 'application/vnd.oci.image.manifest.v1+json';
  await archive.finish(await addJson(mediaType, { schemaVersion: 2, mediaType, config, layers: [layer] }));
}
