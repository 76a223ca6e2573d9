import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { isArchivePath, type LabFile } from '../../config/labfile/index.js';
import { readShippedLab, shippedLabNames } from '../../config/labfile/shipped.js';
import { copyInto, hashFile, sha256, writeAtomic } from '../../util/files.js';
import type { CachePart } from '../cache/part.js';

/** The lab files that students' copies of lab do not ship, with the files that they name. Nothing if there are none. */
export async function ownLabsPart(files: LabFile[]): Promise<CachePart | undefined> {
  const shipped = await Promise.all((await shippedLabNames()).map(readShippedLab));
  const own = files.filter(
    ({ name, spec }) => !shipped.some((one) => one.name === name && isDeepStrictEqual(one.spec, spec)),
  );
  if (own.length === 0) return undefined;

  const originals: string[] = [];
  const carried = (file: string): string => `./files/${originals.push(file)}`;
  const image = (value: string): string => (isArchivePath(value) ? carried(value) : value);
  const texts = own.map(({ name, spec }) => {
    const { images, extraImages, manifests, calico } = spec;
    const portable = {
      ...spec,
      name,
      images: Object.fromEntries(Object.entries(images).map(([key, value]) => [key, value && image(value)])),
      extraImages: extraImages.map(image),
      manifests: manifests.map(carried),
      calico: { ...calico, manifest: calico.manifest && carried(calico.manifest) },
    };
    return { name, text: stringify(portable) };
  });
  const checksums = await Promise.all(originals.map((file) => hashFile(file)));
  return {
    key: `labs-${sha256(JSON.stringify([texts, checksums])).slice(0, 16)}`,
    title: 'Copy your lab files',
    async fill(folder) {
      for (const { name, text } of texts) await writeAtomic(path.join(folder, `${name}.yaml`), text);
      for (const [index, file] of originals.entries()) {
        await copyInto(file, path.join(folder, 'files', String(index + 1)), 0o644);
      }
    },
  };
}
