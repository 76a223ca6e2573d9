import { randomInt } from 'node:crypto';
import type { Plan } from '../../config/plan/plan.js';
import { badInput } from '../../util/errors.js';
import { unmetNeedOf } from './needs.js';
import type { Scenario } from './scenario.js';
import { forPodNetwork } from './script.js';

const RESETS = /\b(leave_cluster|kubeadm reset|delete node|snapshot restore)\b/;
const DOWNLOADS = /\b(dnf|apt-get) install\b/;

/**
 * A scenario that resets a node or etcd is left out. It would delete the user's work, and to ask about that would name
 * it. So is one that installs a package, because a secret fault cannot say that it needs the internet.
 */
export function randomChoices(scenarios: Scenario[], plan: Plan): Scenario[] {
  const cannotBeSecret = ({ injection, repair }: Scenario): boolean =>
    forPodNetwork(plan, [...injection, ...repair]).some(
      ({ action, script }) => action === 'rebuild' || RESETS.test(script) || DOWNLOADS.test(script),
    );
  return scenarios.filter((scenario) => !unmetNeedOf(scenario, plan) && !cannotBeSecret(scenario));
}

/** `recent` are the ids of the faults that the lab has, or had last. */
export function drawRandomFault(
  scenarios: Scenario[],
  plan: Plan,
  recent: string[],
): { scenario: Scenario; node?: string } {
  const scenario = anyOf(randomChoices(scenarios, plan).filter(({ id }) => !recent.includes(id)));
  if (!scenario)
    throw badInput(
      `No scenario fits ${plan.name}.`,
      `Run \`lab scenarios --lab ${plan.name}\` to see what each one needs.`,
    );
  return { scenario, node: anyOf(plan.nodes.filter(({ role }) => role === 'worker'))?.name };
}

function anyOf<T>(items: T[]): T | undefined {
  return items.length > 0 ? items[randomInt(items.length)] : undefined;
}
