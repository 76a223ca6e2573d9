import type { CheckResult } from '../../cluster/checks/check.js';
import { allPassed, checkCluster } from '../../cluster/checks/index.js';
import { type Connections, withConnections } from '../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { tallyFix, tallyGrade, tallyHints } from '../../teaching/class/tally.js';
import {
  type AppliedScenario,
  gradeRepair,
  SECONDS_TO_RECOVER,
  showsFalseRepair,
  type Verdict,
  verdictOn,
} from '../../teaching/grade/index.js';
import { readShortcutFacts, SHORTCUTS } from '../../teaching/grade/shortcuts.js';
import {
  type Exercise,
  type Fault,
  readExercise,
  requireExercise,
  writeExercise,
} from '../../teaching/scenarios/exercise.js';
import { correctPlanOf } from '../../teaching/scenarios/plans.js';
import { askBeforeRebuild } from '../../teaching/scenarios/restart.js';
import { nodesRebuiltBy, runScript, writeSettings } from '../../teaching/scenarios/run-script.js';
import { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import { parseScenario } from '../../teaching/scenarios/scenario.js';
import { testGoal } from '../../teaching/scenarios/symptom.js';
import { chooseNodes, expand, variablesOf } from '../../teaching/scenarios/variables.js';
import { hostLacks } from '../../util/errors.js';
import type { Context } from './context.js';

export interface Outcome {
  verdict: Verdict;
  checks: CheckResult[];
  /** Empty until the lab is repaired. */
  debriefs: string[];
}

/** What a student may know about the faults in a lab. Undefined if there are no faults. */
export async function briefingOn(
  lab: Lab,
): Promise<{ posts: string[]; hints: string[]; left: number; isRepaired: boolean } | undefined> {
  const exercise = await readExercise(lab);
  if (!exercise) return undefined;
  const faults = exercise.faults.map(({ id, files, target, hintsGiven }) => {
    const { post, hints } = parseScenario(id, files);
    const filled = (text: string): string => expand(text, variablesOf(lab.plan, chooseNodes(lab.plan, target)));
    return { post: filled(post), hints: hints.slice(0, hintsGiven).map(filled), left: hints.length - hintsGiven };
  });
  return {
    posts: faults.map(({ post }) => post),
    hints: faults.flatMap(({ hints }) => hints),
    left: faults.reduce((sum, { left }) => sum + left, 0),
    isRepaired: exercise.isRepaired,
  };
}

/** Returns the hints so far and one more, for the latest fault that has hints left. */
export async function giveHint(lab: Lab): Promise<{ hints: string[]; left: number }> {
  const exercise = await requireExercise(lab);
  const fault = exercise.faults.findLast(({ hintsGiven }) => hintsGiven < 3) ?? (exercise.faults[0] as Fault);
  const { hints } = parseScenario(fault.id, fault.files);
  fault.hintsGiven = Math.min(fault.hintsGiven + 1, hints.length);
  await writeExercise(lab, exercise);
  await tallyHints(lab, fault.hintsGiven);
  const variables = variablesOf(lab.plan, chooseNodes(lab.plan, fault.target));
  return {
    hints: hints.slice(0, fault.hintsGiven).map((hint) => expand(hint, variables)),
    left: hints.length - fault.hintsGiven,
  };
}

export async function gradeLab(lab: Lab, { progress }: Context): Promise<Outcome> {
  const exercise = await requireExercise(lab);
  return withConnections(lab, progress.log, async (connections) => {
    await connections.to(lab.plan.nodes[0].name).catch(() => requireRunning(lab));
    const applied = appliedScenarios(exercise, lab, connections);
    const checks = await gradeRepair(applied, exercise.healthy, progress);
    await tallyGrade(
      lab,
      checks.filter((check) => !allPassed([check])),
      checks.filter(showsFalseRepair),
    );
    return saveVerdict(lab, exercise, applied, checks);
  });
}

/** Applies the reference repairs, the latest fault first, and undoes any false repair. */
export async function fixLab(lab: Lab, context: Context): Promise<Outcome> {
  const { progress, consent } = context;
  const exercise = await requireExercise(lab);
  return withConnections(lab, progress.log, async (connections) => {
    await requireEveryNode(lab, connections);
    const applied = appliedScenarios(exercise, lab, connections);
    const unrepaired = exercise.isRepaired ? [] : applied.toReversed();
    const rebuilt = unrepaired.flatMap(({ scenario, runner }) => nodesRebuiltBy(runner, scenario.repair));
    await askBeforeRebuild(applied[0].runner, rebuilt, consent);
    await tallyFix(lab);
    for (const { scenario, runner } of unrepaired) {
      await progress.step(`Repair ${scenario.id}`, async () => {
        if (scenario.lab) await writeSettings(runner, correctPlanOf(lab));
        await runScript(runner, scenario.repair, progress);
      });
    }
    await undoShortcuts(applied[0].runner, context);
    const checks = await progress.step('Wait for the cluster to recover', async (note) => {
      await Promise.all(applied.map(({ runner, scenario }) => testGoal(runner, scenario, SECONDS_TO_RECOVER)));
      await refreshKubeconfig(lab, await connections.to(lab.plan.nodes[0].name));
      return checkCluster(lab, connections, { seconds: SECONDS_TO_RECOVER, note });
    });
    return saveVerdict(lab, exercise, applied, checks);
  });
}

export async function requireEveryNode(lab: Lab, connections: Connections): Promise<void> {
  const failFor = async ({ name }: { name: string }): Promise<never> => {
    await requireRunning(lab);
    throw hostLacks(`${name} does not answer.`, `Run \`lab up ${lab.name}\` to start it.`);
  };
  await Promise.all(lab.plan.nodes.map((node) => connections.to(node.name).catch(() => failFor(node))));
}

export async function requireRunning(lab: Lab): Promise<void> {
  if (!(await lab.isRunning()))
    throw hostLacks(`${lab.name} is not running.`, `Run \`lab up ${lab.name}\` to start it.`);
}

function appliedScenarios(
  { faults }: Exercise,
  lab: Lab,
  connections: Connections,
): [AppliedScenario, ...AppliedScenario[]] {
  return faults.map(({ id, files, target }) => ({
    scenario: parseScenario(id, files),
    runner: new ScenarioRunner(lab, connections, target),
  })) as [AppliedScenario, ...AppliedScenario[]];
}

async function undoShortcuts(runner: ScenarioRunner, { progress, consent }: Context): Promise<void> {
  const api = await readShortcutFacts(runner);
  for (const { claim, detect, undo, resets } of SHORTCUTS) {
    if (!api || !detect(api, runner.lab.plan)) continue;
    await askBeforeRebuild(runner, resets?.(api, runner.lab.plan) ?? [], consent);
    await progress.step(`Make sure that ${claim}`, () => undo(api, runner, progress));
  }
}

async function saveVerdict(
  lab: Lab,
  exercise: Exercise,
  applied: AppliedScenario[],
  checks: CheckResult[],
): Promise<Outcome> {
  const verdict = verdictOn(checks);
  const isRepaired = verdict === 'repaired';
  if (verdict !== 'unknown') await writeExercise(lab, { ...exercise, isRepaired });
  return {
    verdict,
    checks,
    debriefs: isRepaired ? applied.map(({ scenario, runner }) => expand(scenario.debrief, runner.variables)) : [],
  };
}
