import { parseLabFile } from '../../dist/config/labfile/index.js';
import { readShippedLab, shippedLabNames } from '../../dist/config/labfile/shipped.js';
import { planLab } from '../../dist/config/plan/index.js';
import { PROVIDER_NAMES } from '../../dist/config/providers.js';

export function planned(yaml, environment) {
  return planLab(parseLabFile(yaml, 'test.yaml'), environment);
}

export function planOf(yaml, environment) {
  const { plan, problems } = planned(yaml, environment);
  if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join('\n'));
  return plan;
}

/** Every shipped lab, on every provider that can host it. */
export async function shippedPlans(source) {
  const files = await Promise.all((await shippedLabNames()).map(readShippedLab));
  return files
    .flatMap((file) => PROVIDER_NAMES.map((provider) => planLab(file, { provider, source })))
    .filter(({ problems }) => !problems.some(({ id }) => id.startsWith('needs-')))
    .map(({ plan, problems }) => {
      if (problems.length > 0) throw new Error(`${plan.name} on ${plan.provider}: ${problems[0].message}`);
      return plan;
    });
}
