import { parseLabFile } from '../../dist/labfile/index.js';
import { planLab } from '../../dist/plan/index.js';

export function planned(yaml, environment) {
  return planLab(parseLabFile(yaml, 'test.yaml'), environment);
}

export function planOf(yaml, environment) {
  const { plan, problems } = planned(yaml, environment);
  if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join('\n'));
  return plan;
}
