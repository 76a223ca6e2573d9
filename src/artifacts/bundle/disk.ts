// A bundle as a CD image. VMs copy their files from it, which is much faster than SSH.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { open, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { BUNDLE_DISK } from '../../config/bundle-files.js';
import type { Plan } from '../../config/plan/plan.js';
import { isoLayout } from '../../config/render/iso9660.js';
import { stepFailed } from '../../util/errors.js';
import { namesIn, remove, rename, sha256 } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import type { Progress } from '../../util/progress.js';
import type { Bundle, BundleFile } from './index.js';

export const BUNDLE_DISK_LABEL = 'lab-bundle';

const MAX_FILE_BYTES = 2 ** 32 - 1;
/** The start of the name of an empty file beside the disk. The rest says which unpacked images the disk has. */
const UNPACKED_MARK = 'unpacked-';

interface DiskFile {
  name: string;
  original: string;
  size: number;
  sha256?: string;
}

/** A file is named after its content, so a disk is also right for a later bundle of the same lab. */
export function nameOnDisk({ sha256 }: BundleFile): string {
  return sha256.slice(0, 24);
}

/** The bundle's id identifies its files, including containerd. The images' names come from the plan. */
export function unpackedImagesId(plan: Pick<Plan, 'images'>, bundleId: string): string {
  return sha256([bundleId, ...plan.images.map(({ reference }) => reference)].join('\n')).slice(0, 16);
}

/** Makes the image once for all labs, beside the bundle's files. Returns its path. */
export async function ensureBundleDisk(bundle: Bundle, progress: Progress): Promise<string> {
  const disk = path.join(bundle.dir, BUNDLE_DISK);
  const ensure = async (): Promise<void> => {
    if (existsSync(disk)) return;
    await progress.step("Put the nodes' programs on a disk", () => replaceDisk(bundle, filesOf(bundle, ['host/'])));
  };
  await withLock(disk, () => {}, ensure);
  return disk;
}

export function hasUnpackedImages({ dir }: Bundle, id: string): boolean {
  return existsSync(path.join(dir, `${UNPACKED_MARK}${id}`));
}

/** Later labs get a disk that has these files in place of the image archives. Existing labs keep their disk. */
export async function addUnpackedImages(bundle: Bundle, id: string, files: string[]): Promise<void> {
  const added = files.map(async (original) => ({
    name: path.basename(original),
    original,
    size: (await stat(original)).size,
  }));
  const all = [...filesOf(bundle, ['host/', 'images/']), ...(await Promise.all(added))];
  const add = async (): Promise<void> => {
    if (hasUnpackedImages(bundle, id)) return;
    // With images that are too large for a CD, the disk stays as it is, and no lab tries again.
    if (all.every(({ size }) => size <= MAX_FILE_BYTES)) await replaceDisk(bundle, all);
    await writeFile(path.join(bundle.dir, `${UNPACKED_MARK}${id}`), '');
  };
  await withLock(path.join(bundle.dir, BUNDLE_DISK), () => {}, add);
}

function filesOf({ dir, files }: Bundle, leftOut: string[]): DiskFile[] {
  const wanted = files.filter((file) => !leftOut.some((folder) => file.path.startsWith(folder)));
  const distinct = new Map(wanted.map((file) => [file.sha256, file]));
  return [...distinct.values()].map((file) => ({
    ...file,
    name: nameOnDisk(file),
    original: path.join(dir, file.path),
  }));
}

async function replaceDisk({ dir }: Bundle, files: DiskFile[]): Promise<void> {
  const disk = path.join(dir, BUNDLE_DISK);
  const draft = `${disk}.draft`;
  try {
    await write(files, draft);
    for (const name of await namesIn(dir)) if (name.startsWith(UNPACKED_MARK)) await remove(path.join(dir, name));
    await rename(draft, disk);
  } finally {
    await remove(draft);
  }
}

async function write(files: DiskFile[], disk: string): Promise<void> {
  const { header, placed, size } = isoLayout(BUNDLE_DISK_LABEL, files);
  const image = await open(disk, 'w');
  try {
    await image.writeFile(header);
    for (const [index, file] of placed.entries()) {
      const hash = file.sha256 ? createHash('sha256') : undefined;
      for await (const chunk of createReadStream(file.original, { highWaterMark: 2 ** 20 })) {
        hash?.update(chunk);
        await image.writeFile(chunk);
      }
      // Nodes trust the disk, because a checksum is slow there.
      if (hash && hash.digest('hex') !== file.sha256) {
        throw stepFailed(
          `${file.original} is damaged.`,
          'Destroy the lab, run `lab cache prune`, and then run `lab up` again.',
        );
      }
      await image.writeFile(Buffer.alloc((placed[index + 1]?.offset ?? size) - file.offset - file.size));
    }
    await image.sync();
  } finally {
    await image.close();
  }
}
