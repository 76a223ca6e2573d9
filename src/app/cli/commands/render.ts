import { ProblemsError } from '../../../config/labfile/problem.js';
import { planLab } from '../../../config/plan/index.js';
import { renderLab } from '../../../config/render/index.js';
import { count, indent } from '../../../util/text.js';
import { labToPlan } from '../../actions/planning.js';
import { writeRendered } from '../../actions/write-rendered.js';
import { type PlanArguments, upRequestFrom } from '../options.js';
import { askAndKeepCopies, writingTo } from '../output-files.js';
import type { Result } from '../result.js';

export async function render(args: PlanArguments & { out: string; force?: boolean }): Promise<Result> {
  const folder = args.out;
  const { file, environment } = await labToPlan({ ...upRequestFrom(args), lab: args.lab });
  // The files may be for another computer, so this host's networks are ignored.
  const { plan, problems } = planLab(file, environment);
  if (problems.length > 0) throw new ProblemsError(problems, file.label);
  const rendered = renderLab(plan);
  await writingTo(folder, () => writeRendered(rendered, folder, (edited) => askAndKeepCopies(edited, args)));
  const files = Object.keys(rendered);
  return {
    json: { ok: true, folder, provider: plan.provider, files },
    text: `Wrote ${count(files.length, 'file')} for the ${plan.provider} provider to ${folder}:\n${indent(files.join('\n'), 2)}`,
  };
}
