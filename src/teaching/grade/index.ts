import type { CheckResult } from '../../cluster/checks/check.js';
import { allWell, checkCluster, isCatchingUp } from '../../cluster/checks/index.js';
import { refreshFromFront } from '../../cluster/lab/kubeconfig.js';
import type { Progress } from '../../util/progress.js';
import { listOf } from '../../util/text.js';
import { rebootNodes } from '../scenarios/restart.js';
import type { Scenario } from '../scenarios/scenario.js';
import type { Stage } from '../scenarios/stage.js';
import { testGoal } from '../scenarios/symptom.js';
import { expand } from '../scenarios/variables.js';
import { nodesInDoubt } from './fingerprints.js';
import { lookForShortcuts, SHORTCUTS } from './shortcuts.js';

/** A scenario, on the nodes that it was applied to. */
export interface Played {
  scenario: Scenario;
  stage: Stage;
}

const GOAL_SECONDS = 4;
const CHECK_SECONDS = 20;
// After the API server was away, its clients wait up to a minute before they watch again, and another before they list.
export const SECONDS_TO_RECOVER = 150;

/** Judges what the cluster does, and not how it was mended. The cheap questions come first, and a failure ends it. */
export async function gradeRepair(
  played: [Played, ...Played[]],
  healthy: Record<string, string>,
  progress: Progress,
): Promise<CheckResult[]> {
  const [{ stage }] = played;
  const { lab, connections } = stage;
  const check = (title: string, seconds: number): Promise<CheckResult[]> =>
    progress.step(title, (note) => checkCluster(lab, connections, { seconds, note }));
  await refreshFromFront(lab, connections);

  const askFirst = async (): Promise<CheckResult[]> =>
    (await Promise.all([goalChecks(played), shortcutChecks(stage)])).flat();
  let first = await progress.step('Test the goal of the exercise', async () => {
    const results = await askFirst();
    // A timeout on a host that has got busy is not the student's mistake.
    return !allWell(results) && (await connections.adaptToSlowness()) ? askFirst() : results;
  });
  if (verdictOn(first) === 'not-repaired') return first;
  let cluster = await check('Check the cluster', CHECK_SECONDS);
  if (isCatchingUp(cluster)) cluster = await check('Wait for the cluster to catch up', SECONDS_TO_RECOVER);
  // What could not be read at first may be readable by now.
  if (!allWell(first) && allWell(cluster)) first = await askFirst();
  const checks = [...first, ...cluster];
  if (!allWell(checks)) return checks;

  const doubted = await nodesInDoubt(stage, healthy);
  const lasting = (status: CheckResult['status'], detail: string): CheckResult[] => [
    ...checks,
    { id: 'lasts', status, detail },
  ];
  if (doubted.length === 0)
    return lasting('pass', 'every setting is as it was before the fault, so no reboot was needed');
  await rebootNodes(stage, doubted, progress);
  const again = [...(await check('Check the cluster again', SECONDS_TO_RECOVER)), ...(await goalChecks(played))];
  const idsWith = (wanted: CheckResult['status']): string[] =>
    again.filter(({ status }) => status === wanted).map(({ id }) => id);
  const undone = idsWith('fail');
  const reboot = `a reboot of ${listOf(doubted.map(({ name }) => name))}`;
  if (verdictOn(again) === 'unknown')
    return lasting('unknown', `after ${reboot}, ${listOf(idsWith('unknown'))} could not be checked`);
  return undone.length === 0
    ? lasting('pass', `the repair outlasts ${reboot}`)
    : lasting(
        'fail',
        `${reboot} undid the repair, and ${listOf(undone)} no longer pass: make the change in a file that is read at boot`,
      );
}

export type Verdict = 'repaired' | 'not-repaired' | 'unknown';

/** Only a check that failed counts against a repair. */
export function verdictOn(checks: CheckResult[]): Verdict {
  if (checks.some(({ status }) => status === 'fail')) return 'not-repaired';
  return allWell(checks) ? 'repaired' : 'unknown';
}

/** Whether the check has caught a way round the fault, or a repair that does not last. */
export function showsFalseRepair({ id, status }: CheckResult): boolean {
  return status === 'fail' && (id === 'lasts' || SHORTCUTS.some((shortcut) => shortcut.id === id));
}

function goalChecks(played: Played[]): Promise<CheckResult[]> {
  return Promise.all(
    played.map(async ({ stage, scenario }, index): Promise<CheckResult> => {
      const { status, reason } = await testGoal(stage, scenario, GOAL_SECONDS);
      const [id, claim] = [index === 0 ? 'goal' : `goal-${index + 1}`, expand(scenario.goal.claim, stage.variables)];
      const details = {
        pass: claim,
        fail: `not yet true: ${claim} (${reason})`,
        unknown: `could not test whether ${claim} (${reason})`,
      };
      return { id, status, detail: details[status] };
    }),
  );
}

async function shortcutChecks(stage: Stage): Promise<CheckResult[]> {
  const api = await lookForShortcuts(stage);
  return SHORTCUTS.map(({ id, claim, objection }) => {
    if (!api) return { id, status: 'unknown', detail: 'needs the API server' };
    const detail = objection(api, stage.lab.plan);
    return detail ? { id, status: 'fail', detail } : { id, status: 'pass', detail: claim };
  });
}
