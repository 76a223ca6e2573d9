import type { CheckResult } from '../../cluster/checks/check.js';
import type { Lab } from '../../cluster/lab/lab.js';
import type { Evidence } from '../../diagnosis/causes/finding.js';
import { type Diagnosis, diagnose, verdictOf } from '../../diagnosis/diagnose/index.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { asLabError, ExitCode } from '../../util/errors.js';
import { examineLab } from '../actions/diagnose.js';
import type { Reporter } from './reporter.js';
import type { Result } from './result.js';
import { checksResult } from './show-checks.js';
import { showDiagnosis } from './show-diagnosis.js';

/**
 * The result of checks. Where one fails, or a step before them, it ends with the findings. Work that calls `onFirstFailure`
 * has the facts collected from then on, while it makes sure.
 */
export async function withFindings(
  lab: Lab,
  reporter: Reporter,
  work: (onFirstFailure?: () => void) => Promise<CheckResult[]>,
): Promise<Required<Result>> {
  if (await openRecordOf(lab)) return withoutTheAnswer(checksResult(await work()));
  let diagnosing: Promise<Diagnosis | undefined> | undefined;
  const diagnosed = (): Promise<Diagnosis | undefined> => {
    diagnosing ??= tryDiagnosis(
      lab,
      reporter,
      checking.catch(() => []),
    );
    return diagnosing;
  };
  const checking: Promise<CheckResult[]> = work(diagnosed);
  const checks = await checking.catch(async (error: unknown) => {
    const failure = asLabError(error);
    const diagnosis = failure.exitCode === ExitCode.failed ? await diagnosed() : undefined;
    if (diagnosis?.findings.some(({ confidence }) => confidence !== 'note')) {
      failure.advice.push('', ...showDiagnosis({ ...diagnosis, unexplained: [], unseen: [] }).split('\n'));
      failure.fields = { findings: diagnosis.findings };
    }
    throw failure;
  });
  const result = checksResult(checks);
  const diagnosis = await (result.exitCode === ExitCode.failed ? diagnosed() : diagnosing?.then(() => undefined));
  if (!diagnosis) return result;
  // The failed checks have just been listed.
  const isNew = ({ source }: Evidence): boolean => !source?.startsWith('the check ');
  const rest = {
    ...diagnosis,
    unexplained: diagnosis.unexplained.filter(isNew),
    unseen: diagnosis.unseen.filter(isNew),
  };
  const said = verdictOf(rest) === 'faulty' ? showDiagnosis(rest) : 'No cause that lab knows fits these failures.';
  return { ...result, json: { ...result.json, ...diagnosis }, text: `${result.text}\n\n${said}` };
}

/** In a course, the cause is the student's to find. */
function withoutTheAnswer(result: Required<Result>): Required<Result> {
  if (result.exitCode !== ExitCode.failed) return result;
  return {
    ...result,
    text: `${result.text}\n\nAn exercise is open. \`lab diagnose\` names the cause, and counts as help.`,
  };
}

/** A diagnosis that cannot be made must not hide the failure that it was for. */
function tryDiagnosis(lab: Lab, reporter: Reporter, checks: Promise<CheckResult[]>): Promise<Diagnosis | undefined> {
  return examineLab(lab, reporter, checks)
    .then(diagnose)
    .catch(() => undefined);
}
