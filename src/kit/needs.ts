import { boxOf } from '../boxes/catalog.js';
import { boxFilePart } from '../boxes/file.js';
import { partsOf } from '../bundle/parts.js';
import { type Part, plainKey } from '../cache/part.js';
import type { Plan } from '../plan/plan.js';
import { rootPart } from '../providers/container/root-image.js';
import { badInput } from '../support/errors.js';
import { type Architecture, hostArchitecture, type Target } from '../support/platform.js';
import { kindOf } from './manifest.js';

export interface Need {
  part: Part;
  neededBy: Set<string>;
}

/** Every part that `up` would fetch for these plans on any student's computer, by key. */
export async function needsOf(
  plans: Plan[],
  architectures: Architecture[],
  offline: boolean,
): Promise<Map<string, Need>> {
  const needs = new Map<string, Need>();
  for (const plan of plans) {
    for (const target of architectures.flatMap((arch) => computersFor(plan, arch))) {
      const bundled = (await partsOf(plan, offline, target)).filter(({ isLocal }) => !isLocal);
      for (const part of [...bundled, systemOf(plan, target, offline)]) {
        const need = needs.get(plainKey(part.key)) ?? { part, neededBy: new Set() };
        needs.set(plainKey(part.key), need);
        need.neededBy.add(kindOf(target));
      }
    }
  }
  return needs;
}

function computersFor({ provider, source, os }: Plan, arch: Architecture): Target[] {
  if (source === 'packages' && arch !== hostArchitecture()) {
    throw badInput(
      `The packages source builds for this computer's ${hostArchitecture()} alone.`,
      'Use --source upstream.',
    );
  }
  const platforms = (): NodeJS.Platform[] => {
    if (provider === 'container') return ['linux'];
    // Among VMs on arm64, only VirtualBox on a Mac is known to boot, and not with Flatcar.
    if (arch === 'arm64') return provider === 'virtualbox' && os !== 'flatcar' ? ['darwin'] : [];
    // The packages source has no kubectl for other hosts.
    return provider === 'virtualbox' && source === 'upstream' ? ['linux', 'darwin', 'win32'] : ['linux'];
  };
  return platforms().map((platform) => ({ platform, arch }));
}

function systemOf(plan: Plan, { arch }: Target, offline: boolean): Part {
  if (plan.provider === 'container') return rootPart(plan.source, offline, arch);
  const { name, file } = boxOf(plan, arch);
  if (file) return boxFilePart(name, file, arch, offline);
  throw badInput(
    `${plan.name} names the installed box ${name}, which a kit cannot carry.`,
    "Give the box's `url` and `checksum` in the lab file instead.",
  );
}
