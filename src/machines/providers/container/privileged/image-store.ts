// Images that one node has unpacked, cached for later nodes. They contain no data from that node's lab.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { rename, sha256, unlessMissing } from '../../../../util/files.js';
import { withLock } from '../../../../util/lock.js';
import { runProgram } from '../../../../util/programs.js';
import { removeTree } from '../../../../util/remove.js';
import type { LabLocation } from '../../provider.js';
import { diskDir } from '../layout.js';
import { copyStore, STORE } from './copy-disk.js';

const SEAL = 'seal';

export async function keepImages(request: LabLocation & { node: string; imageStore: string }): Promise<void> {
  const { imageStore, node } = request;
  const draft = `${imageStore}.draft`;
  // Images have setuid programs, which other users of the host must not reach.
  await mkdir(path.dirname(imageStore), { recursive: true, mode: 0o700 });
  const keep = async (): Promise<void> => {
    if (await isIntact(imageStore)) return;
    await Promise.all([draft, imageStore].map(removeTree));
    await mkdir(draft);
    await copyStore(path.join(diskDir(request, node), STORE), path.join(draft, STORE));
    await writeFile(path.join(draft, SEAL), await fingerprint(draft));
    // A power cut must not leave a seal on files that were never written.
    await runProgram(['sync', '--file-system', draft]);
    await rename(draft, imageStore);
  };
  await withLock(
    imageStore,
    () => {},
    () => keep().finally(() => removeTree(draft)),
  );
}

/** Gives a new disk the cached images, if there are any. */
export async function copyCachedImages(imageStore: string, disk: string): Promise<void> {
  if (await isIntact(imageStore)) await copyStore(path.join(imageStore, STORE), path.join(disk, STORE));
}

/** The files are shared by hard links, so one that was edited on a node is edited here too. */
async function isIntact(imageStore: string): Promise<boolean> {
  const seal = await unlessMissing(readFile(path.join(imageStore, SEAL), 'utf8'));
  return seal !== undefined && seal === (await fingerprint(imageStore).catch(() => undefined));
}

async function fingerprint(cwd: string): Promise<string> {
  const listing = await runProgram(['find', STORE, '!', '-type', 'd', '-printf', '%p %s %m %U %T@\\n'], { cwd });
  return sha256(listing.split('\n').sort().join('\n'));
}
