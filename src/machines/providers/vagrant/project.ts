import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PlannedNode } from '../../../config/plan/plan.js';
import { setupMethodOf } from '../../../config/render/first-boot.js';
import { renderNodeFiles } from '../../../config/render/index.js';
import { renderVagrantfile, SHARED } from '../../../config/render/vagrantfile.js';
import { writeAtomic } from '../../../util/files.js';
import type { Architecture } from '../../../util/platform.js';
import type { LabLocation, Machines } from '../provider.js';
import { nodeFolder, writeSetupFile } from '../vm/setup-file.js';
import { bundleDiskOf } from '../vm/shared-files.js';
import type { Hypervisor } from './hypervisor.js';

/** Makes the lab's folder a Vagrant project. The files of machines that exist are in use, and are not changed. */
export async function writeProject(
  machines: Machines,
  hypervisor: Hypervisor,
  missing: PlannedNode[],
  arch: Architecture,
): Promise<void> {
  const { dir, plan, keys, forwards, timeoutScale, offline } = machines;
  const bundleDisk = bundleDiskOf(machines);
  const launch = {
    forwards,
    timeoutScale,
    offline,
    arch,
    hasBundleDisk: bundleDisk !== undefined,
    keyFile: keys.client.file,
    ...(await hypervisor.prepare?.()),
  };
  await markProject(hypervisor, machines);
  await writeAtomic(path.join(dir, 'Vagrantfile'), renderVagrantfile(plan, launch));
  if (bundleDisk && missing.length === plan.nodes.length)
    await hypervisor.shareWithVm?.(machines.id, SHARED, bundleDisk);

  for (const node of missing) {
    const folder = nodeFolder(machines, node.name);
    for (const [name, content] of Object.entries(renderNodeFiles(plan, node))) {
      await writeAtomic(path.join(folder, name), content);
    }
    const setupFile = await writeSetupFile(machines, node);
    if (setupMethodOf(plan) !== 'script') await hypervisor.shareWithVm?.(machines.id, node.name, setupFile);
  }
}

/** Whether this hypervisor may have resources of the lab. The check needs no state file and no tool. */
export function isProjectFor(hypervisor: Hypervisor, lab: LabLocation): boolean {
  return existsSync(markOf(hypervisor, lab));
}

export function markProject(hypervisor: Hypervisor, lab: LabLocation): Promise<void> {
  return writeAtomic(markOf(hypervisor, lab), '');
}

function markOf({ name }: Hypervisor, { dir }: LabLocation): string {
  return path.join(dir, `.on-${name}`);
}
