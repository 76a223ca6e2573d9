// Large files of the cache that a lab's VMs read. The lab has its own link to each, so it survives a change of the cache.
import { constants, existsSync } from 'node:fs';
import { copyFile, link } from 'node:fs/promises';
import path from 'node:path';
import { ensureBundleDisk } from '../../../artifacts/bundle/disk.js';
import { BUNDLE_DISK } from '../../../config/bundle-files.js';
import { remove, rename } from '../../../util/files.js';
import type { Progress } from '../../../util/progress.js';
import type { LabLocation, Machines } from '../provider.js';
import type { HostSystem } from './host.js';

export async function linkIntoLab(host: HostSystem, cached: string, file: string, progress: Progress): Promise<void> {
  const draft = `${file}.draft`;
  await remove(draft);
  const copy = (): Promise<void> =>
    progress.step(`Copy ${path.basename(file)} from the cache`, () =>
      copyFile(cached, draft, constants.COPYFILE_FICLONE),
    );
  // Windows cannot remove any link to a file that is open, such as the image of another lab that runs.
  await (host.platform === 'win32' ? copy() : link(cached, draft).catch(copy));
  await rename(draft, file);
}

/** The disk that all the lab's VMs read their programs from. A lab that has none gets its files over SSH. */
export function bundleDiskOf({ dir }: LabLocation): string | undefined {
  const file = path.join(dir, BUNDLE_DISK);
  return existsSync(file) ? file : undefined;
}

/** Call it only while the lab has no machine. A machine's saved memory needs the same devices as before. */
export async function addBundleDisk(host: HostSystem, machines: Machines, progress: Progress): Promise<void> {
  const { bundle, dir } = machines;
  if (!bundle || bundleDiskOf(machines)) return;
  await linkIntoLab(host, await ensureBundleDisk(bundle, progress), path.join(dir, BUNDLE_DISK), progress);
}
