import type { LabFile } from '../../../config/labfile/index.js';
import type { Plan, SourceName } from '../../../config/plan/plan.js';
import { PROVIDERS } from '../../../machines/providers/index.js';
import { asLabError, ExitCode } from '../../../util/errors.js';
import type { HostCheck } from '../../../util/host-check.js';
import { silentProgress } from '../../../util/progress.js';
import { weighProviders } from '../../actions/choose-provider.js';
import { chooseSource, defaultLabFiles, type SourceChoice } from '../../actions/choose-source.js';
import { describeHostCheck, examineHost } from '../../actions/doctor.js';
import { planOnThisHost, withImageOverrides } from '../../actions/planning.js';
import { labToPlan } from '../lab-to-plan.js';
import { type Arguments, choicesOf } from '../options.js';
import type { Result } from '../result.js';
import { statusLines } from '../show-checks.js';

/** Makes the choices that `up` would make, and examines the host for the outcome. */
export async function doctor(args: Arguments): Promise<Result> {
  const { file: named, environment } = await labToPlan(args);
  const files = args.lab
    ? [named]
    : (await defaultLabFiles()).map((file) => withImageOverrides(file, args.image ?? []));
  const offline = choicesOf(args).offline ?? false;
  const [sourceCheck, chosen] = await examineSource(files, environment.source, offline);
  const { file = named, source = environment.source } = chosen ?? {};

  const verdicts = environment.provider ? [] : await weighProviders(file, source);
  const passedOver = verdicts.filter(({ objection }) => objection);
  // Where none works, the preferred one is the one to mend.
  const { provider } = verdicts.find(({ objection }) => !objection) ?? verdicts[0] ?? environment;
  const { plan, problems } = await planOnThisHost(file, { ...environment, provider, source });
  const hostChecks = await examineHost(plan);
  const checks: HostCheck[] = [
    ...problems.map(({ id, message, fix }) => ({ id, status: 'fail' as const, detail: message, fix })),
    ...hostChecks,
    sourceCheck,
    ...(hostChecks.some(({ id, status }) => id === 'vagrant' && status === 'pass')
      ? [await imageCheck(plan, offline)]
      : []),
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
    json: { ok, lab: plan.name, provider: plan.provider, checks, passedOver },
    text: parts.filter(Boolean).join('\n\n'),
  };
}

async function examineSource(
  files: LabFile[],
  asked: SourceName | undefined,
  offline: boolean,
): Promise<[HostCheck, SourceChoice?]> {
  try {
    const chosen = await chooseSource(files, asked, offline);
    const detail = chosen.remarks.join(' ') || `the ${chosen.source} source has what ${chosen.file.name} needs`;
    return [{ id: 'source', status: chosen.remarks.length > 0 ? 'warn' : 'pass', detail }, chosen];
  } catch (error) {
    return [failedCheck('source', error)];
  }
}

async function imageCheck(plan: Plan, offline: boolean): Promise<HostCheck> {
  try {
    await PROVIDERS[plan.provider].checkImage?.(plan, offline, silentProgress);
    return { id: 'system-image', status: 'pass', detail: "the nodes' system image is available" };
  } catch (error) {
    return failedCheck('system-image', error);
  }
}

function failedCheck(id: string, error: unknown): HostCheck {
  const { exitCode, message, advice } = asLabError(error);
  if (exitCode !== ExitCode.hostLacks) throw error;
  return { id, status: 'fail', detail: message, fix: advice.join(' ') };
}
