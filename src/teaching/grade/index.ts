import type { CheckResult } from '../../cluster/checks/check.js';
import { checkCluster, ROUND_SECONDS } from '../../cluster/checks/index.js';
import { recentOutages, SECONDS_TO_RECOVER } from '../../cluster/checks/outage.js';
import { allPassed, hasFailure, hasSilentComponent, isCatchingUp } from '../../cluster/checks/results.js';
import { tryRefreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Progress } from '../../util/progress.js';
import { listOf } from '../../util/text.js';
import { type Applied, type Assignment, goalsOf } from '../assignment.js';
import { rebootNodes } from '../scenarios/restart.js';
import { testGoal } from '../scenarios/symptom.js';
import { expand } from '../scenarios/variables.js';
import { nodesToReboot } from './fingerprints.js';
import { readShortcutFacts, SHORTCUTS, type Shortcut } from './shortcuts.js';

/** The parts of grading that need an API server. A test can replace them. */
const KUBERNETES_API = { checkCluster, readShortcutFacts };

const GOAL_SECONDS = 4;
const CHECK_SECONDS = 20;

/** Tests what the cluster does, not how it was repaired. The quick checks run first, and a failure stops the grading. */
export async function gradeRepair(
  applied: [Applied, ...Applied[]],
  healthy: Record<string, string>,
  progress: Progress,
  api = KUBERNETES_API,
): Promise<CheckResult[]> {
  const [{ runner, assignment }] = applied;
  const { lab, connections } = runner;
  const check = (title: string, seconds: number, restartsClients = false): Promise<CheckResult[]> =>
    progress.step(title, (note) => api.checkCluster(lab, connections, { seconds, restartsClients, note }));
  await tryRefreshKubeconfig(lab, connections);
  const hadOutage = async (): Promise<boolean> => (await recentOutages(lab, connections)).length > 0;

  const runQuickChecks = async (): Promise<CheckResult[]> =>
    (await Promise.all([goalChecks(applied), shortcutChecks(applied[0], api)])).flat();
  let first = await progress.step('Test the goal of the exercise', async () => {
    const results = await runQuickChecks();
    // A timeout on a busy host is not the student's mistake.
    return !allPassed(results) && (await connections.adaptToSlowness()) ? runQuickChecks() : results;
  });
  // Just after an outage, a goal can fail although the repair is right.
  if (hasFailure(first) && !(await hadOutage())) return first;
  let cluster = await check('Check the cluster', hasFailure(first) ? ROUND_SECONDS : CHECK_SECONDS);
  // The clients are not restarted: that may be a part of the repair.
  if (isCatchingUp(cluster) || (hasSilentComponent(cluster) && (await hadOutage())))
    cluster = await check('Wait for the cluster to recover', SECONDS_TO_RECOVER);
  else if (hasFailure(first)) return first;
  // A quick check may have another result now.
  if (!allPassed(first) && allPassed(cluster)) first = await runQuickChecks();
  const checks = [...first, ...cluster];
  // A task has no fault that a reboot could bring back.
  if (!allPassed(checks) || assignment.kind === 'task') return checks;

  const changed = await nodesToReboot(runner, healthy);
  const lasting = (status: CheckResult['status'], detail: string): CheckResult[] => [
    ...checks,
    { id: 'lasts', status, detail },
  ];
  if (changed.length === 0)
    return lasting('pass', 'all settings are the same as before the fault, so no reboot was needed');
  await rebootNodes(runner, changed, progress);
  const again = [...(await check('Check the cluster again', SECONDS_TO_RECOVER, true)), ...(await goalChecks(applied))];
  const idsWith = (wanted: CheckResult['status']): string[] =>
    again.filter(({ status }) => status === wanted).map(({ id }) => id);
  const undone = idsWith('fail');
  const reboot = `a reboot of ${listOf(changed.map(({ name }) => name))}`;
  if (verdictOn(again) === 'unknown')
    return lasting('unknown', `after ${reboot}, ${listOf(idsWith('unknown'))} could not be checked`);
  if (undone.length === 0) return lasting('pass', `the repair still works after ${reboot}`);
  const advice = 'Make the change in a file that is read at boot';
  return lasting('fail', `${reboot} undid the repair (failed checks: ${listOf(undone)}). ${advice}`);
}

export type Verdict = 'repaired' | 'not-repaired' | 'unknown';

/** Only a check that failed counts against a repair. */
export function verdictOn(checks: CheckResult[]): Verdict {
  if (hasFailure(checks)) return 'not-repaired';
  return allPassed(checks) ? 'repaired' : 'unknown';
}

/** Whether the check found a shortcut, or a repair that a reboot undoes. */
export function showsFalseRepair({ id, status }: CheckResult): boolean {
  return status === 'fail' && (id === 'lasts' || SHORTCUTS.some((shortcut) => shortcut.id === id));
}

/** The shortcuts that count against a solution. */
export function shortcutsIn(assignment: Assignment): Shortcut[] {
  return SHORTCUTS.filter(({ id }) => assignment.kind !== 'task' || !assignment.skips.includes(id));
}

/** Waits up to `seconds` for each goal. */
export function goalChecks(applied: Applied[], seconds = GOAL_SECONDS): Promise<CheckResult[]> {
  const goals = applied.flatMap(({ assignment, runner }) => goalsOf(assignment).map((goal) => ({ goal, runner })));
  return Promise.all(
    goals.map(async ({ runner, goal }, index): Promise<CheckResult> => {
      const { status, reason } = await testGoal(runner, goal, seconds);
      const [id, claim] = [index === 0 ? 'goal' : `goal-${index + 1}`, expand(goal.claim, runner.variables)];
      const details = {
        pass: claim,
        fail: `not yet true: ${claim} (${reason})`,
        unknown: `could not test whether ${claim} (${reason})`,
      };
      return { id, status, detail: details[status] };
    }),
  );
}

async function shortcutChecks({ runner, assignment }: Applied, api: typeof KUBERNETES_API): Promise<CheckResult[]> {
  const facts = await api.readShortcutFacts(runner);
  return shortcutsIn(assignment).map(({ id, claim, detect }) => {
    if (!facts) return { id, status: 'unknown', detail: 'needs the API server' };
    const detail = detect(facts, runner.lab.plan);
    return detail ? { id, status: 'fail', detail } : { id, status: 'pass', detail: claim };
  });
}
