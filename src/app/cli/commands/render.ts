import { ProblemsError } from '../../../config/labfile/problem.js';
import { planLab } from '../../../config/plan/index.js';
import { renderLab } from '../../../config/render/index.js';
import { count, indent } from '../../../util/text.js';
import { writeRendered } from '../../actions/write-rendered.js';
import { labToPlan } from '../lab-to-plan.js';
import type { Arguments } from '../options.js';
import { askAndKeepCopies, writingTo } from '../output-files.js';
import type { Result } from '../result.js';

export async function render(args: Arguments): Promise<Result> {
  const { out: folder = '.' } = args;
  const { file, environment } = await labToPlan(args);
  // The files may be meant for another computer, so this host's networks have no say.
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
