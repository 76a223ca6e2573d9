import path from 'node:path';
import { createKit } from '../../../artifacts/kit/create.js';
import { INSTALLERS, PAGE } from '../../../artifacts/kit/folder.js';
import { bytesOf, importKit, partsForThisComputer, uncachedAmong, verifyKit } from '../../../artifacts/kit/import.js';
import { type Kit, readKit } from '../../../artifacts/kit/manifest.js';
import { findLabFile } from '../../../cluster/lab/find.js';
import type { LabFile } from '../../../config/labfile/index.js';
import type { Plan, SourceName } from '../../../config/plan/plan.js';
import { DEFAULT_PROVIDER, PROVIDER_NAMES } from '../../../config/providers.js';
import { findCourse, labOf } from '../../../teaching/class/course.js';
import { badInput } from '../../../util/errors.js';
import { ARCHITECTURES, hostArchitecture } from '../../../util/platform.js';
import { formatBytes, listOf } from '../../../util/text.js';
import { chooseSource, defaultLabFiles } from '../../actions/choose-source.js';
import { soundPlan, withImageOverrides } from '../../actions/planning.js';
import { consentFrom } from '../consent.js';
import { type Arguments, choicesOf } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';

export async function create(args: Arguments): Promise<Result> {
  const reporter = new Reporter();
  const {
    provider: usual = DEFAULT_PROVIDER,
    source: asked,
    offline = false,
  } = choicesOf({ ...args, provider: undefined });
  const providers = chosenAmong(PROVIDER_NAMES, args.providers ?? [usual], '--provider');
  const architectures = chosenAmong(ARCHITECTURES, args.arch ?? [hostArchitecture()], '--arch');
  let source: SourceName | undefined = asked;
  const labs = new Map<string, LabFile>();
  for (const name of await wantedLabs(args)) {
    const files = name === undefined ? await defaultLabFiles() : [await findLabFile(name)];
    const choices = files.map((file) => withImageOverrides(file, args.image ?? []));
    await soundPlan(choices[0] as LabFile, { source });
    const chosen = await chooseSource(choices, source, offline, reporter);
    for (const remark of chosen.remarks) reporter.say(remark);
    labs.set(chosen.file.name, chosen.file);
    source = chosen.source;
  }
  const files = [...labs.values()];
  const plans = await Promise.all(
    files.flatMap((file) => providers.map((provider) => soundPlan(file, { provider, source }))),
  );
  const dir = args.out ?? '';
  const order = { dir, labs: files, plans: plans as [Plan], architectures, offline };
  const kit = await createKit(order, consentFrom(args, 'force'), reporter);
  return resultOf(
    kit,
    `Now put the installers that ${path.join(dir, PAGE)} lists into ${path.join(dir, INSTALLERS)}. Students start at that page.`,
  );
}

export async function importIt(args: Arguments): Promise<Result> {
  const reporter = new Reporter();
  const kit = await readKit(args.kit ?? '');
  const wanted = partsForThisComputer(kit);
  const lacking = await uncachedAmong(wanted);
  // The others are verified as they are copied.
  await verifyKit(
    kit,
    wanted.filter((part) => !lacking.includes(part)),
    reporter,
  );
  await importKit(kit, reporter);
  return resultOf(
    kit,
    `What this computer needs of it is in the cache. \`lab up ${kit.labs[0]}\` needs no network now.`,
  );
}

export async function verify(args: Arguments): Promise<Result> {
  const kit = await readKit(args.kit ?? '');
  await verifyKit(kit, kit.parts, new Reporter());
  return resultOf(kit, 'All that nodes boot and install is whole.');
}

/** An entry of nothing stands for the lab that a bare `up` would take. */
async function wantedLabs({ labs = [], course: wanted }: Arguments): Promise<Set<string | undefined>> {
  const course = wanted === undefined ? undefined : await findCourse(wanted);
  const names = [...labs, ...(course?.exercises.map((lesson) => labOf(course, lesson)) ?? [])];
  return new Set(names.length > 0 ? names : [undefined]);
}

function chosenAmong<Choice extends string>(choices: readonly Choice[], given: string[], flag: string): Choice[] {
  const words = given.flatMap((word) => word.toLowerCase().split(','));
  const stranger = words.find((word) => !choices.some((choice) => choice === word));
  if (stranger !== undefined) throw badInput(`${flag} is "${stranger}".`, `It must be ${listOf(choices, 'or')}.`);
  return choices.filter((choice) => words.includes(choice));
}

function resultOf({ dir, labs, providers, architectures, source, parts }: Kit, ending: string): Result {
  const bytes = bytesOf(parts);
  const computers = [...new Set(parts.flatMap(({ neededBy }) => neededBy))];
  return {
    json: { ok: true, kit: dir, labs, providers, architectures, computers, source, bytes },
    text: `The kit ${dir} holds ${listOf(labs)} for ${listOf(providers)} on ${listOf(computers)}: ${formatBytes(bytes)} from ${source}.\n${ending}`,
  };
}
