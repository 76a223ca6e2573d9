import { existingLabNames } from '../../../cluster/lab/state.js';
import { readLibrary } from '../../../teaching/scenarios/library.js';
import { unmetNeedOf } from '../../../teaching/scenarios/scenario.js';
import { indent, printable, table } from '../../../util/text.js';
import { type LabChoice, openLab } from '../../actions/with-lab.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';

export async function scenarios(args: LabChoice): Promise<Result> {
  const hasLab = args.lab !== undefined || (await existingLabNames()).length === 1;
  const lab = hasLab ? await openLab(args, contextFrom()) : undefined;
  const { scenarios: valid, invalid } = await readLibrary();
  const listed = valid.map((scenario) => {
    const { id, title, causes, cnis, story, simulated } = scenario;
    const refusal = lab ? unmetNeedOf(scenario, lab.plan) : 'needs a lab';
    return { id, title, causes, cnis, story, simulated, available: !refusal, reason: refusal && `It ${refusal}.` };
  });
  const rows = listed.map(({ id, story, title, simulated }) => [
    id,
    `${story ?? ''}`,
    `${title}${simulated ? ' (partly simulated)' : ''}`,
  ]);
  const refused = listed.filter(({ available }) => lab && !available).map(({ id, reason }) => `  ${id}: ${reason}`);
  const parts = [
    table([['SCENARIO', 'STORY', 'SYMPTOM'], ...rows]),
    ...(refused.length > 0 ? [`Not available in ${lab?.name}:\n${refused.join('\n')}`] : []),
    ...invalid.map(({ id, error }) => `${id} is ignored, because it cannot be read:\n${indent(error, 2)}`),
    '`lab break SCENARIO` applies one to a lab, and `lab reproduce SCENARIO` boots a lab for it.',
  ];
  return { json: { lab: lab?.name, scenarios: listed, invalid }, text: printable(parts.join('\n\n')) };
}
