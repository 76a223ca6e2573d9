import type { CheckResult } from '../../cluster/checks/check.js';
import { findExistingLab, findLabFile } from '../../cluster/lab/find.js';
import { Lab } from '../../cluster/lab/lab.js';
import { existingLabNames, labExists, withLabLock } from '../../cluster/lab/state.js';
import { resumeNodes } from '../../cluster/steps/pause.js';
import type { LabFile } from '../../config/labfile/index.js';
import { IMAGE_NAMES, LAB_NAME, LAB_NAME_RULE, type LabSpec } from '../../config/labfile/schema.js';
import { traitsOf } from '../../config/providers.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { followAddonsOf } from './addons.js';
import { bringUp } from './bring-up.js';
import { type CheckReport, withDiagnosis } from './check.js';
import { checkProviders, firstWorking } from './choose-provider.js';
import { chooseSource, defaultLabFiles } from './choose-source.js';
import type { Context } from './context.js';
import { createLab, type NewLab } from './create.js';
import { differences } from './differences.js';
import { prepareHost } from './host.js';
import { imageFlags, requireKnownImages, withImageOverrides } from './image-overrides.js';
import { choicesOf, type LabRequest, validPlan } from './planning.js';
import { planResize, resizeLab } from './resize.js';
import { logged } from './with-lab.js';

export interface UpRequest extends LabRequest {
  /** The name of the new lab, if it is not the name in the lab file. */
  name?: string;
  machinesOnly: boolean;
}

/** Creates or starts a lab, and checks it. */
export async function up(request: UpRequest, context: Context): Promise<CheckReport & { lab: Lab }> {
  const { progress, consent } = context;
  const target = await decideTarget(request, progress);
  return withLabLock(target.name, progress, async () => {
    context.signal.throwIfAborted();
    const lab = await openOrCreate(target, request, context);
    const start = (): Promise<CheckResult[]> => bringUp(lab, progress, { machinesOnly: request.machinesOnly, consent });
    const advice = `The lab is kept, so that you can inspect it. To continue, run \`lab up ${lab.name}\`.`;
    return { lab, ...(await withDiagnosis(lab, context, () => logged(lab, context, start, advice))) };
  });
}

/** An existing lab, with the lab file that the user named for it, or a new lab. */
export type UpTarget = { name: string; named?: LabFile; fresh?: NewLab };

export async function decideTarget(request: UpRequest, progress: Progress): Promise<UpTarget> {
  requireLabName(request.name);
  const isUnnamed = request.lab === undefined && request.name === undefined;
  if (isUnnamed && (await existingLabNames()).length > 0) return { name: await findExistingLab(undefined) };
  const named = request.lab === undefined ? undefined : await findLabFile(request.lab);
  const name = request.name ?? named?.name;
  if (name && labExists(name)) return { name, named: request.lab === name ? undefined : named };

  const found = named ? [named] : await defaultLabFiles();
  const fresh = await decideNewLab(found, request, progress);
  if (!named) {
    const [best, chosen] = [found[0], found.find(({ spec }) => spec.cni === fresh.file.spec.cni)];
    const why = chosen === best ? '' : `, because the images of ${best?.name} are not available`;
    progress.say(`No lab was named: using ${chosen?.name}${why}.`);
  }
  return { name: fresh.file.name, fresh };
}

export function requireLabName(name: string | undefined): void {
  if (name !== undefined && !LAB_NAME.test(name))
    throw badInput(`"${name}" is not a valid lab name.`, `A name is ${LAB_NAME_RULE}.`);
}

/** To be called with the lab's lock held: another command may have made the lab since the target was decided. */
export async function openOrCreate(
  { name, named, fresh }: UpTarget,
  request: UpRequest,
  context: Context,
): Promise<Lab> {
  const { progress, consent } = context;
  if (fresh && !labExists(name)) return createLab(fresh, context);
  const lab = await Lab.open(name, context);
  await resumeNodes(lab, progress);
  const written = (named ?? fresh?.file)?.spec ?? lab.state.spec;
  // The lab keeps its endpoint, whatever the default is now.
  const wanted = { ...written, apiEndpoint: written.apiEndpoint ?? lab.state.spec.apiEndpoint };
  const isResized = wanted.workers !== lab.state.spec.workers;
  // The unchanged file of an existing lab is not validated again: the rules may have become stricter.
  if (named && (isResized || named.problems.length > 0)) await validPlan({ ...named, spec: wanted }, lab.state);
  const size = { workers: wanted.workers, nodes: wanted.nodes };
  requireKnownImages(request.images, [...lab.plan.addons, ...(named?.addons ?? [])], IMAGE_NAMES);
  refuseChanges(lab, { ...lab.state.spec, ...(isResized && size) }, wanted, request);
  const resize = isResized ? await planResize(lab, size, consent) : undefined;
  const offline = choicesOf(request).offline ?? lab.state.offline;
  const isRunning = await lab.isRunning();
  if (offline !== lab.state.offline && isRunning && traitsOf(lab.plan).enforcesOffline) {
    progress.say(
      `${name} is running ${offline ? 'online' : 'offline'}. The change takes effect after \`lab halt\` and \`lab up\`.`,
    );
  }
  await lab.update({ offline });
  if (!isRunning) await prepareHost(() => lab.provider.doctor(lab.plan), context);
  if (named) await followAddonsOf(withImageOverrides(named, request.images), lab, context);
  return resize ? resizeLab(lab, resize, context) : lab;
}

/** The first of the files whose images are available, with a provider and a source. */
export async function decideNewLab(choices: LabFile[], request: UpRequest, progress: Progress): Promise<NewLab> {
  const files = choices.map((file) => withImageOverrides(file, request.images));
  const [first] = files as [LabFile];
  const { offline = false, ...asked } = choicesOf(request);
  const { machinesOnly } = request;
  await validPlan(first, asked);

  const verdicts = asked.provider ? [] : await checkProviders(first, asked.source);
  const provider = asked.provider ?? firstWorking(verdicts);
  const { file, source, remarks } = machinesOnly
    ? { file: first, source: asked.source ?? 'upstream', remarks: [] }
    : await chooseSource(files, asked.source, offline, progress);
  if (!asked.provider)
    progress.say(
      `Using the ${provider} provider, the first that works on this computer. For details, run \`lab doctor\`.`,
    );
  for (const remark of remarks) progress.say(remark);
  return {
    file: { ...file, name: request.name ?? file.name },
    provider,
    source,
    offline,
    machinesOnly,
    providerChecks: verdicts.at(-1)?.checks,
  };
}

function refuseChanges(lab: Lab, spec: LabSpec, wanted: LabSpec, { flags, images }: UpRequest): void {
  const { provider, source } = lab.state;
  const changes = differences(
    { provider, source, ...spec },
    {
      provider: flags.provider ?? provider,
      source: flags.source ?? source,
      ...wanted,
      // The name and the description do not affect the nodes, and add-ons can change.
      // The user need not repeat image overrides.
      ...{
        name: spec.name,
        addons: spec.addons,
        description: spec.description,
        images: { ...spec.images, ...wanted.images, ...imageFlags(images) },
      },
    },
  );
  if (changes.length === 0) return;
  throw badInput(
    `The lab ${lab.name} already exists with other settings:`,
    ...changes,
    `You can change only \`workers\` and \`addons\` in an existing lab. Run \`lab destroy ${lab.name}\` first, or create a second lab with --name.`,
  );
}
