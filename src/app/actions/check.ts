import type { CheckResult } from '../../cluster/checks/check.js';
import { checkCluster, ROUND_SECONDS } from '../../cluster/checks/index.js';
import { type Outage, recentOutages } from '../../cluster/checks/outage.js';
import { hasFailure, hasSilentComponent, withoutApi } from '../../cluster/checks/results.js';
import { type Connections, withConnections } from '../../cluster/lab/connections.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { type Diagnosis, diagnose } from '../../diagnosis/diagnose/index.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { hasOpenFault } from '../../teaching/scenarios/exercise.js';
import { asLabError, ExitCode } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import type { Context } from './context.js';
import { examineLab } from './diagnose.js';
import { type LabChoice, logged, openLab } from './with-lab.js';

export interface CheckReport {
  checks: CheckResult[];
  /** Only if a check failed. */
  diagnosis?: Diagnosis;
  /** The student must find the cause, so there is no diagnosis. */
  isExerciseOpen?: boolean;
  /** The exercise is part of a course, which records help. */
  isInCourse?: boolean;
  /** They may explain the failed checks. */
  outages?: Outage[];
}

export async function check(choice: LabChoice, context: Context): Promise<CheckReport> {
  const lab = await openLab(choice, context);
  const { progress } = context;
  let outages: Outage[] = [];
  const work = (onFirstFailure?: () => void): Promise<CheckResult[]> =>
    withConnections(lab, progress.log, async (connections) => {
      const checks = await checkLab(lab, connections, progress, onFirstFailure);
      if (hasSilentComponent(checks)) outages = await recentOutages(lab, connections);
      return checks;
    });
  const report = await withDiagnosis(lab, context, (onFirstFailure) =>
    logged(lab, context, () => work(onFirstFailure)),
  );
  return outages.length > 0 ? { ...report, outages } : report;
}

/**
 * Adds a diagnosis to failed checks, and findings to the error of a failed step. If `work` calls `onFirstFailure`,
 * the facts are collected while it still retries.
 */
export async function withDiagnosis(
  lab: Lab,
  { progress }: Context,
  work: (onFirstFailure?: () => void) => Promise<CheckResult[]>,
): Promise<CheckReport> {
  const isInCourse = (await openRecordOf(lab)) !== undefined;
  if (isInCourse || (await hasOpenFault(lab))) return { checks: await work(), isExerciseOpen: true, isInCourse };
  let diagnosing: Promise<Diagnosis | undefined> | undefined;
  const diagnoseOnce = (): Promise<Diagnosis | undefined> => {
    const checks = checking.catch(() => []);
    // A diagnosis that fails must not hide the first failure.
    diagnosing ??= examineLab(lab, progress, checks)
      .then(diagnose)
      .catch(() => undefined);
    return diagnosing;
  };
  const checking: Promise<CheckResult[]> = work(diagnoseOnce);
  const checks = await checking.catch(async (error: unknown) => {
    const failure = asLabError(error);
    const { findings = [] } = (failure.exitCode === ExitCode.failed && (await diagnoseOnce())) || {};
    if (findings.some(({ confidence }) => confidence !== 'note')) failure.fields = { findings };
    throw failure;
  });
  if (hasFailure(checks)) return { checks, diagnosis: await diagnoseOnce() };
  await diagnosing;
  return { checks };
}

async function checkLab(
  lab: Lab,
  connections: Connections,
  progress: Progress,
  onFirstFailure?: () => void,
): Promise<CheckResult[]> {
  connections.connectAll();
  // Asking Vagrant takes seconds, so the provider is asked only when cp1 does not answer.
  if (!(await tryRefreshKubeconfig(lab, connections)) && !(await lab.isRunning())) {
    return withoutApi(lab.plan, 'unknown', `${lab.name} is not running; \`lab up ${lab.name}\` starts it`);
  }
  return progress.step('Check the cluster', (note) =>
    checkCluster(lab, connections, { seconds: ROUND_SECONDS, note, onFirstFailure }),
  );
}
