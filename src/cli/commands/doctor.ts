import { weighProviders } from '../../actions/choose-provider.js';
import { describeHostCheck, examineHost } from '../../actions/doctor.js';
import { planOnThisHost } from '../../actions/planning.js';
import type { HostCheck } from '../../host/host-check.js';
import { ExitCode } from '../../support/errors.js';
import { labToPlan } from '../lab-to-plan.js';
import type { Arguments } from '../options.js';
import type { Result } from '../result.js';
import { statusLines } from '../show-checks.js';

export async function doctor(args: Arguments): Promise<Result> {
  const { file, environment } = await labToPlan(args);
  const verdicts = environment.provider ? [] : await weighProviders(file, environment.source);
  const passedOver = verdicts.filter(({ objection }) => objection);
  // Where none works, the preferred one is the one to mend.
  const { provider } = verdicts.find(({ objection }) => !objection) ?? verdicts[0] ?? environment;
  const { plan, problems } = await planOnThisHost(file, { ...environment, provider });
  const checks: HostCheck[] = [
    ...problems.map(({ id, message, fix }) => ({ id, status: 'fail' as const, detail: message, fix })),
    ...(await examineHost(plan)),
  ];

  const ok = !checks.some(({ status }) => status === 'fail');
  const lines = checks.map((check) =>
    check.status === 'pass' ? check : { ...check, detail: describeHostCheck(check) },
  );
  const parts = [
    passedOver.map((verdict) => `Not ${verdict.provider}: ${verdict.objection}`).join('\n'),
    statusLines(lines),
    `This host ${ok ? 'can' : 'cannot yet'} run ${plan.name} with the ${plan.provider} provider.`,
  ];
  return {
    exitCode: ok ? ExitCode.fine : ExitCode.hostLacks,
    json: { ok, provider: plan.provider, checks, passedOver },
    text: parts.filter(Boolean).join('\n\n'),
  };
}
