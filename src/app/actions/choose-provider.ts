import type { LabFile } from '../../config/labfile/index.js';
import { planLab } from '../../config/plan/index.js';
import type { SourceName } from '../../config/plan/plan.js';
import type { ProviderName } from '../../config/providers.js';
import { providersWhere } from '../../config/providers.js';
import { PROVIDERS } from '../../machines/providers/index.js';
import { hostLacks } from '../../util/errors.js';
import type { HostCheck } from '../../util/host-check.js';
import { describeHostCheck, obstacles } from './host.js';

export interface ProviderVerdict {
  provider: ProviderName;
  /** Why lab does not choose it by default. Absent if it works. `doctor --json` prints this field. */
  objection?: string;
  checks: HostCheck[];
  /** The one command after which it would work, if there is one. */
  install?: string;
}

/** Checks the providers in order of preference, up to the first that works. A server is used only when it is asked for. */
export async function checkProviders(file: LabFile, source: SourceName | undefined): Promise<ProviderVerdict[]> {
  const verdicts: ProviderVerdict[] = [];
  for (const provider of providersWhere(({ usesServer }) => !usesServer)) {
    const { doctor } = PROVIDERS[provider];
    const { plan, problems } = planLab(file, { provider, source });
    const checks = await doctor(plan);
    // Emulated VMs take about 15 minutes to form a cluster, so they are never the default.
    const [obstacle, ...more] = [
      ...obstacles(checks),
      ...checks.filter(({ id, status }) => id === 'virtualization' && status !== 'pass'),
    ];
    const unsupported = problems.find(({ id }) => id.startsWith('needs-'))?.message;
    const objection = unsupported ?? (obstacle && describeHostCheck(obstacle));
    const install = unsupported || more.length > 0 ? undefined : obstacle?.command;
    verdicts.push({ provider, objection, checks, install });
    if (!objection) break;
  }
  return verdicts;
}

export function firstWorking(verdicts: ProviderVerdict[]): ProviderName {
  const working = verdicts.find(({ objection }) => !objection);
  if (working) return working.provider;
  throw hostLacks(
    'No provider can run this lab on this computer.',
    ...verdicts.map(({ provider, objection }) => `${provider}: ${objection}`),
    ...quickestStart(verdicts),
  );
}

/** The advice for a computer on which no provider works, if one command is enough. */
export function quickestStart(verdicts: ProviderVerdict[]): string[] {
  const { install } = verdicts.find((verdict) => verdict.install) ?? {};
  return install ? [`The quickest way to start is this command: ${install}`] : [];
}
