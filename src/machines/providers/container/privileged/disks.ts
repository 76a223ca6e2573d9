import { existsSync } from 'node:fs';
import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { rename } from '../../../../util/files.js';
import { withLock } from '../../../../util/lock.js';
import { runProgram } from '../../../../util/programs.js';
import { removeTree } from '../../../../util/remove.js';
import { renderTemplate } from '../../../../util/template.js';
import { type BootRequest, diskDir } from '../layout.js';
import { systemOf } from '../system.js';
import { copyCachedImages } from './image-store.js';

/** Kept outside the overlay, because containerd's own overlays cannot be on top of another overlay. */
export const VOLUMES = { containerd: '/var/lib/containerd', kubelet: '/var/lib/kubelet' };
export const REBOOT_MARK = 'var/lib/lab-reboot';

/** A node's disk holds what differs from the shared system. Its link `base` points to that system. */
export async function ensureDisks(request: BootRequest): Promise<void> {
  for (const node of request.nodes.filter(({ name }) => request.wanted.includes(name))) {
    const disk = diskDir(request, node.name);
    if (!existsSync(disk)) await makeDisk(disk, node, request.imageStore);
    // A node keeps the system that it was made on, for as long as the cache has it.
    const base = path.join(disk, 'base');
    if (existsSync(base)) continue;
    await unpackRoot(request.root);
    await rm(base, { force: true });
    await symlink(request.root.dir, base);
  }
}

async function unpackRoot({ archive, dir }: BootRequest['root']): Promise<void> {
  // The system has setuid programs, which other users of the host must not reach.
  await mkdir(path.dirname(dir), { recursive: true, mode: 0o700 });
  await withLock(
    dir,
    () => {},
    async () => {
      if (existsSync(dir)) return;
      const draft = `${dir}.draft`;
      await removeTree(draft);
      await mkdir(draft);
      const preserve = ['--numeric-owner', '--xattrs', '--xattrs-include=security.capability', '--exclude=./dev/*'];
      await runProgram(['tar', '--extract', ...preserve, '--file', archive], { cwd: draft });
      await rename(draft, dir);
    },
  );
}

async function makeDisk(
  disk: string,
  { name, seed }: BootRequest['nodes'][number],
  imageStore?: string,
): Promise<void> {
  const draft = `${disk}.draft`;
  await removeTree(draft);
  await mkdir(draft, { recursive: true });
  if (imageStore) await copyCachedImages(imageStore, draft);
  for (const folder of ['upper', 'work', ...Object.keys(VOLUMES)])
    await mkdir(path.join(draft, folder), { recursive: true });
  const onDisk = async (file: string): Promise<string> => {
    const onHost = path.join(draft, 'upper', file);
    await mkdir(path.dirname(onHost), { recursive: true });
    return onHost;
  };

  const { files, links } = systemOf(name, seed);
  for (const { path: file, content, mode } of files) await writeFile(await onDisk(file), content, { mode });
  const reboot = '/etc/systemd/system/lab-reboot.service';
  await writeFile(await onDisk(reboot), renderTemplate('container/reboot.service', { mark: `/${REBOOT_MARK}` }));
  links['/etc/systemd/system/reboot.target.wants/lab-reboot.service'] = reboot;
  for (const [link, target] of Object.entries(links)) await symlink(target, await onDisk(link));
  await rename(draft, disk);
}
