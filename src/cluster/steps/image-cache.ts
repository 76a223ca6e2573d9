// The first lab of a bundle unpacks its images. Later labs get a copy of what containerd made of them.
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { addUnpackedImages, hasUnpackedImages, unpackedImagesId } from '../../artifacts/bundle/disk.js';
import type { Bundle } from '../../artifacts/bundle/index.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { bundleDiskOf } from '../../machines/providers/vm/shared-files.js';
import { messageOf, stepFailed } from '../../util/errors.js';
import { removeTree } from '../../util/remove.js';
import { renderTemplate } from '../../util/template.js';
import { withBundleDisk } from './deliver.js';
import type { StepContext } from './step.js';

type Role = PlannedNode['role'];
/** Gives containerd the images that a node with this role needs. */
type ImportFor = (role: Role) => Promise<void>;

const STORE = '/var/lib/containerd';
// Attributes hold the programs' capabilities and mark deleted folders. SELinux labels belong to each node.
const TAR = "tar --numeric-owner --xattrs --xattrs-include='*' --xattrs-exclude=security.selinux";
const SAVE_SECONDS = 600;

/** For a VM whose containerd has not started yet. A container has the cached images from its first boot. */
export function copyCachedImagesScript({ lab, plan, node }: StepContext): string {
  const name = archiveName(unpackedImagesId(plan, lab.bundle?.id ?? ''), node.role);
  return withBundleDisk(renderTemplate('node/copy-images.sh', { store: STORE, tar: TAR, name }));
}

/** Call it on a control plane whose containerd is empty. The cache only saves time, so its failure is no error. */
export async function importAndCache(context: StepContext, importFor: ImportFor): Promise<void> {
  const { lab, node } = context;
  const { bundle, provider, machines } = lab;
  // Someone may have worked on the nodes of a lab that has run before.
  const isUntouched = !existsSync(lab.kubeconfig);
  if (isUntouched && bundle && bundleDiskOf(machines)) await cacheOnDisk(context, bundle, importFor);
  await importFor(node.role);
  if (isUntouched && provider.keepImages)
    await whileStopped(context, async () => provider.keepImages?.(machines, node.name));
}

async function cacheOnDisk(context: StepContext, bundle: Bundle, importFor: ImportFor): Promise<void> {
  const { lab, plan, note } = context;
  const id = unpackedImagesId(plan, bundle.id);
  if (hasUnpackedImages(bundle, id)) return;
  const folder = path.join(lab.dir, 'unpacked.draft');
  const files: string[] = [];
  try {
    await mkdir(folder, { recursive: true });
    // A control plane has all that a worker has, and more.
    for (const role of ['worker', 'control-plane'] as const) {
      await importFor(role);
      note('saving the images, so that later labs start faster');
      const file = path.join(folder, archiveName(id, role));
      if (!(await whileStopped(context, () => saveStore(context, file)))) return;
      files.push(file);
    }
    await addUnpackedImages(bundle, id, files).catch((error: unknown) => note(messageOf(error)));
  } finally {
    await removeTree(folder);
  }
}

function archiveName(id: string, role: Role): string {
  return `${id}-${role}`;
}

async function saveStore({ lab, remote }: StepContext, file: string): Promise<void> {
  const { output, ended } = await remote.stream(`${TAR} -c -C ${STORE} .`);
  const signal = AbortSignal.timeout(Math.ceil(lab.scaled(SAVE_SECONDS)) * 1000);
  const [{ code, stderr }] = await Promise.all([ended, pipeline(output, createWriteStream(file), { signal })]);
  if (code !== 0) throw stepFailed(`Cannot save the images: ${stderr}`);
}

/** Whether the work succeeded. */
async function whileStopped({ remote, note }: StepContext, work: () => Promise<void>): Promise<boolean> {
  await remote.run('systemctl stop containerd');
  try {
    await work();
    return true;
  } catch (error) {
    note(messageOf(error));
    return false;
  } finally {
    await remote.run('systemctl start containerd');
  }
}
