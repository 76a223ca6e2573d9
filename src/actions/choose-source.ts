import { missingParts, unreachableHosts } from '../bundle/availability.js';
import { packagesToolChecks } from '../bundle/packages/tools.js';
import { importedKit } from '../kit/imported.js';
import { readyMadeLab, readyMadeNames } from '../lab/find.js';
import type { LabFile } from '../labfile/index.js';
import { planLab } from '../plan/index.js';
import type { Plan, SourceName } from '../plan/plan.js';
import { hostLacks, type LabError } from '../support/errors.js';
import { listOf } from '../support/text.js';
import { describeHostCheck, obstacles } from './doctor.js';

export interface SourceChoice {
  file: LabFile;
  source: SourceName;
  /** Lines that tell the user of each choice that was made for them. */
  remarks: string[];
}

/** What a command that names no lab chooses from. An imported kit's labs come first. */
export async function defaultLabFiles(): Promise<LabFile[]> {
  const known = await readyMadeNames();
  const ofKit = (await importedKit())?.labs.filter((name) => known.includes(name)) ?? [];
  const usual = ['flannel-3node', 'vxlan-3node'];
  const names = new Set([...usual.filter((name) => ofKit.includes(name)), ...ofKit.slice(0, 1), ...usual]);
  return Promise.all([...names].map(readyMadeLab));
}

/** The first of the lab files whose bundle can be filled: from upstream if possible, else from packages. */
export async function chooseSource(
  files: LabFile[],
  asked: SourceName | undefined,
  offline: boolean,
): Promise<SourceChoice> {
  const fromKit = asked ? undefined : await choiceOfKit(files);
  if (fromKit) return fromKit;
  const remarks: string[] = [];
  let refusal: LabError | undefined;
  let upstreamTrouble: string | undefined;
  for (const source of asked ? [asked] : (['upstream', 'packages'] as const)) {
    for (const file of files) {
      const { plan } = planLab(file, { source });
      const lack = await whatLacks(plan, offline);
      if (!lack) {
        if (source === 'packages' && upstreamTrouble)
          remarks.push(`${upstreamTrouble} Using the packages source instead.`);
        return { file, source, remarks };
      }
      if (source === 'upstream') upstreamTrouble = lack.message;
      const before = source === 'packages' && upstreamTrouble ? `${upstreamTrouble} ` : '';
      refusal = hostLacks(`${before}${lack.message}`, ...lack.advice);
    }
  }
  throw refusal;
}

/** With all of a lab in the cache from a kit, no host is asked whether it would do better. */
async function choiceOfKit(files: LabFile[]): Promise<SourceChoice | undefined> {
  const kit = await importedKit();
  const file = files.find(({ name }) => kit?.labs.includes(name));
  if (!kit || !file) return undefined;
  const { source } = kit;
  return (await missingParts(planLab(file, { source }).plan, true)).length === 0
    ? { file, source, remarks: [] }
    : undefined;
}

async function whatLacks(plan: Plan, offline: boolean): Promise<LabError | undefined> {
  const absent = plan.images.filter(({ origin }) => !origin).map(({ name }) => name);
  const builtIn = '`lab up vxlan-3node` makes the same cluster with the built-in network, which needs no image.';
  if (absent.length > 0) {
    return hostLacks(
      `${plan.name} needs the images ${listOf(absent)}, which the ${plan.source} source does not have.`,
      'With a container registry in reach, use --source upstream.',
      `With copies of the images, add ${absent.map((name) => `--image ${name}=${name}.tar`).join(' ')}.`,
      builtIn,
    );
  }
  const hosts = await unreachableHosts(plan, offline);
  if (hosts.length > 0) {
    return hostLacks(
      offline
        ? `The lab is offline, and the cache lacks files from ${listOf(hosts)}.`
        : `Cannot reach ${listOf(hosts)}.`,
      offline
        ? 'Run the command once without --offline and LAB_OFFLINE.'
        : 'HTTPS_PROXY names a proxy, and LAB_MIRRORS a mirror.',
      ...(plan.cni === 'flannel' ? [builtIn] : []),
    );
  }
  const isCold = plan.source === 'packages' && (await missingParts(plan, offline)).length > 0;
  const missingTools = isCold ? obstacles(packagesToolChecks()) : [];
  if (missingTools.length > 0)
    return hostLacks('The packages source cannot be used here.', ...missingTools.map(describeHostCheck));
  return undefined;
}
