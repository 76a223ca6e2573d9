import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Lab } from '../../../cluster/lab/lab.js';
import { withLabLock } from '../../../cluster/lab/state.js';
import { type LabFile, parseLabFile } from '../../../config/labfile/index.js';
import { labFileFor } from '../../../teaching/reproduce/lab-file.js';
import { readPost } from '../../../teaching/reproduce/post.js';
import { findScenario, scenarioNamed } from '../../../teaching/scenarios/library.js';
import type { Scenario } from '../../../teaching/scenarios/scenario.js';
import { agreed } from '../../../util/consent.js';
import { badInput } from '../../../util/errors.js';
import { hostWord } from '../../../util/host-shell.js';
import { indent, printable } from '../../../util/text.js';
import { type BreakOptions, breakLab } from '../../actions/break.js';
import { bringUpForFault, labFor } from '../../actions/reproduce.js';
import { requireLabName } from '../../actions/up.js';
import { consentFrom } from '../consent.js';
import { type Arguments, choicesInVariables } from '../options.js';
import { writeOutputFiles } from '../output-files.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { brokenResult } from '../show-broken.js';
import { changingLab, logged } from '../with-lab.js';

export async function reproduce(args: Arguments): Promise<Result> {
  const wanted = args.scenario ?? '';
  requireLabName(args.name);
  const isPost = !(await scenarioNamed(wanted)) && (wanted === '-' || /[./\\]/.test(wanted) || existsSync(wanted));
  return isPost ? reproducePost(wanted, args) : reproduceScenario(await findScenario(wanted), args);
}

async function reproduceScenario(scenario: Scenario, args: Arguments): Promise<Result> {
  const file = parseLabFile(labFileFor({}, scenario).text, scenario.id);
  if (!args.dryRun) return breakInLab(file, scenario, args);
  const { cni, workers } = file.spec;
  return {
    json: { ok: true, scenario: scenario.id, cni, workers },
    text: `This would boot the lab ${args.name ?? file.name} (${cni}, workers: ${workers}) and apply ${scenario.id}.`,
  };
}

async function reproducePost(post: string, args: Arguments): Promise<Result> {
  const { text, assumed, finding, scenario, symptom, values } = await readPost(post);
  const out = args.out ?? `${post === '-' ? 'post' : path.parse(post).name}-lab.yaml`;
  const isWritten = args.lab === undefined;
  if (isWritten) await writeOutputFiles([{ file: out, content: text }], args);
  const listed = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${heading}\n${indent(lines.join('\n'), 2)}`] : [];
  const account = [
    `${finding.confidence}: ${finding.title} [${finding.cause}]`,
    ...(isWritten ? [`The poster's cluster is in ${out}.`, ...listed('Assumed:', assumed)] : []),
  ];
  const json = {
    ok: true,
    cause: finding.cause,
    scenario: scenario?.id,
    file: isWritten ? out : undefined,
    assumed,
    symptom,
  };
  const noScenario = `${finding.cause} cannot be put into a running cluster, so no lab can show it.`;
  if (args.dryRun) return { json, text: printable([...account, ...(scenario ? [] : [noScenario])].join('\n\n')) };
  if (!scenario) throw badInput(noScenario, `\`lab explain ${hostWord(post)}\` gives the fix.`);

  const shown = listed(
    'The post shows:',
    symptom.map(({ line, text: quoted }) => `line ${line}: ${quoted}`),
  );
  const before = [...account, ...shown, 'The lab shows:'].join('\n\n');
  const result = await breakInLab(parseLabFile(text, out), scenario, args, { values, before });
  return { ...result, json: { ...json, ...result.json } };
}

function breakInLab(
  file: LabFile,
  scenario: Scenario,
  args: Arguments,
  options: Pick<BreakOptions, 'values'> & { before?: string } = {},
): Promise<Required<Result>> {
  // A lab that has just been made holds nothing of the user's.
  const consent = args.lab === undefined ? agreed : consentFrom(args);
  const breakIt = async (lab: Lab, reporter: Reporter): Promise<Required<Result>> =>
    brokenResult(lab, scenario, await breakLab(lab, scenario, { ...options, consent }, reporter), {
      ...options,
      showsCommands: true,
    });
  if (args.lab !== undefined) return changingLab(args, breakIt);

  const reporter = new Reporter();
  const name = args.name ?? file.name;
  const request = { images: args.image ?? [], machinesOnly: false, flags: args, defaults: choicesInVariables() };
  return withLabLock(name, reporter, async () => {
    const lab = await labFor({ ...file, name }, scenario, request, reporter);
    return logged(lab, reporter, () => bringUpForFault(lab, reporter).then(() => breakIt(lab, reporter)));
  });
}
