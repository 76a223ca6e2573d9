// A bundle as a CD image. VMs copy their files from it, which is much faster than SSH.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import path from 'node:path';
import { BUNDLE_DISK } from '../../config/bundle-files.js';
import { isoLayout } from '../../config/render/iso9660.js';
import { stepFailed } from '../../util/errors.js';
import { rename } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import type { Progress } from '../../util/progress.js';
import type { Bundle, BundleFile } from './index.js';

export const BUNDLE_DISK_LABEL = 'lab-bundle';

/** A file is named after its content, so a disk is also right for a later bundle of the same lab. */
export function nameOnDisk({ sha256 }: BundleFile): string {
  return sha256.slice(0, 24);
}

/** Makes the image once for all labs, beside the bundle's files. Returns its path. */
export async function ensureBundleDisk(bundle: Bundle, progress: Progress): Promise<string> {
  const disk = path.join(bundle.dir, BUNDLE_DISK);
  const ensure = async (): Promise<void> => {
    if (existsSync(disk)) return;
    await progress.step("Put the nodes' programs on a disk", () => write(bundle, `${disk}.draft`));
    await rename(`${disk}.draft`, disk);
  };
  await withLock(disk, () => {}, ensure);
  return disk;
}

async function write({ dir, files }: Bundle, disk: string): Promise<void> {
  const forNodes = files.filter((file) => !file.path.startsWith('host/'));
  const distinct = new Map(forNodes.map((file) => [file.sha256, { ...file, name: nameOnDisk(file) }]));
  const { header, placed, size } = isoLayout(BUNDLE_DISK_LABEL, [...distinct.values()]);
  const image = await open(disk, 'w');
  try {
    await image.writeFile(header);
    for (const file of placed) {
      const [original, hash] = [path.join(dir, file.path), createHash('sha256')];
      for await (const chunk of createReadStream(original, { highWaterMark: 2 ** 20 })) {
        hash.update(chunk);
        await image.writeFile(chunk);
      }
      // Nodes trust the disk, because a checksum is slow there.
      if (hash.digest('hex') !== file.sha256) {
        throw stepFailed(
          `${original} is damaged.`,
          'Destroy the lab, run `lab cache prune`, and then run `lab up` again.',
        );
      }
      await image.writeFile(Buffer.alloc((placed[placed.indexOf(file) + 1]?.offset ?? size) - file.offset - file.size));
    }
    await image.sync();
  } finally {
    await image.close();
  }
}
