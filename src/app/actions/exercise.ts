import type { CheckResult } from '../../cluster/checks/check.js';
import { checkCluster } from '../../cluster/checks/index.js';
import { SECONDS_TO_RECOVER } from '../../cluster/checks/outage.js';
import { allPassed } from '../../cluster/checks/results.js';
import { type Connections, withConnections } from '../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { type Applied, type Assignment, appliedIn, textsOf } from '../../teaching/assignment.js';
import { tallyFix, tallyGrade, tallyHints } from '../../teaching/class/tally.js';
import {
  goalChecks,
  gradeRepair,
  shortcutsIn,
  showsFalseRepair,
  type Verdict,
  verdictOn,
} from '../../teaching/grade/index.js';
import { readShortcutFacts, SHORTCUTS, type Shortcut } from '../../teaching/grade/shortcuts.js';
import {
  type Assigned,
  type Exercise,
  isTask,
  readExercise,
  requireExercise,
  writeExercise,
} from '../../teaching/scenarios/exercise.js';
import { correctPlanOf } from '../../teaching/scenarios/plans.js';
import { askBeforeRebuild } from '../../teaching/scenarios/restart.js';
import { nodesUnder, runScript, writeSettings } from '../../teaching/scenarios/run-script.js';
import type { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import type { Section } from '../../teaching/scenarios/script.js';
import { expand } from '../../teaching/scenarios/variables.js';
import { asStudent, showSolution, solutionSteps } from '../../teaching/tasks/solution.js';
import { hostLacks } from '../../util/errors.js';
import { silentProgress } from '../../util/progress.js';
import type { Context } from './context.js';

export interface Outcome {
  kind: Assignment['kind'];
  verdict: Verdict;
  checks: CheckResult[];
  /** Empty until the lab is repaired. */
  debriefs: string[];
  /** The ids of the faults that were a secret until now. */
  revealed: string[];
}

/** What a student may know about the faults or the task in a lab. */
export interface ExerciseBriefing {
  kind: Assignment['kind'];
  /** The post of each fault, or the text of the task. */
  posts: string[];
  hints: string[];
  left: number;
  isRepaired: boolean;
}

export async function briefingOn(lab: Lab): Promise<ExerciseBriefing | undefined> {
  const exercise = await readExercise(lab);
  if (!exercise) return undefined;
  const faults = exercise.faults.map((fault) => ({ ...textsOf(fault, lab.plan), given: fault.hintsGiven }));
  return {
    kind: exercise.faults.some(isTask) ? 'task' : 'scenario',
    posts: faults.map(({ statement }) => statement),
    hints: faults.flatMap(({ hints, given }) => hints.slice(0, given)),
    left: faults.reduce((sum, { hints, given }) => sum + hints.length - given, 0),
    isRepaired: exercise.isRepaired,
  };
}

/** By the id of each fault or task. Empty until the lab is repaired. */
export async function debriefsOn(lab: Lab): Promise<Map<string, string>> {
  const exercise = await readExercise(lab);
  if (!exercise?.isRepaired) return new Map();
  return withConnections(lab, silentProgress.log, async (connections) => {
    return new Map(allApplied(exercise, lab, connections).map((one) => [one.assignment.id, debriefOf(one)]));
  });
}

/** Returns the hints so far and one more, for the latest fault that has hints left. */
export async function giveHint(lab: Lab): Promise<Pick<ExerciseBriefing, 'kind' | 'hints' | 'left'>> {
  const exercise = await requireExercise(lab);
  const fault = exercise.faults.findLast(({ hintsGiven }) => hintsGiven < 3) ?? (exercise.faults[0] as Assigned);
  const { hints } = textsOf(fault, lab.plan);
  fault.hintsGiven = Math.min(fault.hintsGiven + 1, hints.length);
  await writeExercise(lab, exercise);
  await tallyHints(lab, fault.hintsGiven);
  const kind = isTask(fault) ? 'task' : 'scenario';
  return { kind, hints: hints.slice(0, fault.hintsGiven), left: hints.length - fault.hintsGiven };
}

export async function gradeLab(lab: Lab, { progress }: Context): Promise<Outcome> {
  const exercise = await requireExercise(lab);
  return withConnections(lab, progress.log, async (connections) => {
    await connections.to(lab.plan.nodes[0].name).catch(() => requireRunning(lab));
    const applied = allApplied(exercise, lab, connections);
    const checks = await gradeRepair(applied, exercise.healthy, progress);
    await tallyGrade(
      lab,
      checks.filter((check) => !allPassed([check])),
      checks.filter(showsFalseRepair),
    );
    return saveVerdict(lab, exercise, applied, checks);
  });
}

/** Applies the reference solutions, the latest fault first, and undoes any false repair. */
export async function fixLab(lab: Lab, context: Context): Promise<Outcome> {
  const { progress, consent } = context;
  const exercise = await requireExercise(lab);
  return withConnections(lab, progress.log, async (connections) => {
    const applied = allApplied(exercise, lab, connections);
    const [first] = applied;
    const unrepaired = exercise.isRepaired ? [] : applied.toReversed();
    const nodesTo = (action: Section['action']): PlannedNode[] =>
      unrepaired.flatMap((one) => nodesUnder(action, one.runner, solutionOf(one)));
    await requireEveryNode(lab, connections, nodesTo('start'));
    await askBeforeRebuild(first.runner, nodesTo('rebuild'), consent);
    await tallyFix(lab);
    for (const { assignment, runner } of unrepaired) {
      await progress.step(`${assignment.kind === 'task' ? 'Solve' : 'Repair'} ${assignment.id}`, async () => {
        if (assignment.kind === 'scenario' && assignment.lab) await writeSettings(runner, correctPlanOf(lab));
        await runScript(runner, solutionOf({ assignment, runner }), progress);
      });
    }
    await undoShortcuts(shortcutsIn(first.assignment), first.runner, context);
    const checks = await progress.step('Wait for the cluster to recover', async (note) => {
      const goals = await goalChecks(applied, SECONDS_TO_RECOVER);
      await refreshKubeconfig(lab, await connections.to(lab.plan.nodes[0].name));
      // Some goals are about one app, of which the cluster's checks know nothing.
      const missed = goals.filter((goal) => !allPassed([goal]));
      const options = { seconds: SECONDS_TO_RECOVER, restartsClients: true, note };
      return [...missed, ...(await checkCluster(lab, connections, options))];
    });
    return saveVerdict(lab, exercise, applied, checks);
  });
}

/** `except` are nodes that are off on purpose. */
export async function requireEveryNode(lab: Lab, connections: Connections, except: PlannedNode[] = []): Promise<void> {
  const failFor = async ({ name }: { name: string }): Promise<never> => {
    await requireRunning(lab);
    throw hostLacks(`${name} does not answer.`, `Run \`lab up ${lab.name}\` to start it.`);
  };
  const needed = lab.plan.nodes.filter((node) => !except.includes(node));
  await Promise.all(needed.map((node) => connections.to(node.name).catch(() => failFor(node))));
}

export async function requireRunning(lab: Lab): Promise<void> {
  if (!(await lab.isRunning()))
    throw hostLacks(`${lab.name} is not running.`, `Run \`lab up ${lab.name}\` to start it.`);
}

/** A task may end in a state that the next exercise would take for a false repair, such as a drained node. */
export async function tidyAfterTask(
  earlier: Exercise | undefined,
  { lab, connections }: ScenarioRunner,
  context: Context,
): Promise<void> {
  for (const task of earlier?.faults.filter(isTask) ?? []) {
    const { assignment, runner } = appliedIn(lab, connections, task);
    const allowed = SHORTCUTS.filter((shortcut) => !shortcutsIn(assignment).includes(shortcut));
    if (allowed.length > 0) await undoShortcuts(allowed, runner, context);
  }
}

function allApplied({ faults }: Exercise, lab: Lab, connections: Connections): [Applied, ...Applied[]] {
  return faults.map((fault) => appliedIn(lab, connections, fault)) as [Applied, ...Applied[]];
}

function solutionOf({ assignment, runner }: Applied): Section[] {
  return assignment.kind === 'task' ? asStudent(assignment, runner) : assignment.repair;
}

async function undoShortcuts(
  shortcuts: Shortcut[],
  runner: ScenarioRunner,
  { progress, consent }: Context,
): Promise<void> {
  const api = await readShortcutFacts(runner);
  for (const { claim, detect, undo, resets } of shortcuts) {
    if (!api || !detect(api, runner.lab.plan)) continue;
    await askBeforeRebuild(runner, resets?.(api, runner.lab.plan) ?? [], consent);
    await progress.step(`Make sure that ${claim}`, () => undo(api, runner, progress));
  }
}

async function saveVerdict(
  lab: Lab,
  exercise: Exercise,
  applied: [Applied, ...Applied[]],
  checks: CheckResult[],
): Promise<Outcome> {
  const verdict = verdictOn(checks);
  const isRepaired = verdict === 'repaired';
  if (verdict !== 'unknown') await writeExercise(lab, { ...exercise, isRepaired });
  return {
    kind: applied[0].assignment.kind,
    verdict,
    checks,
    debriefs: isRepaired ? applied.map(debriefOf) : [],
    revealed: isRepaired ? exercise.faults.filter(({ isSecret }) => isSecret).map(({ id }) => id) : [],
  };
}

function debriefOf({ assignment, runner }: Applied): string {
  const debrief = expand(assignment.debrief, runner.variables);
  return assignment.kind === 'task' ? `${debrief}\n\n${showSolution(solutionSteps(assignment, runner))}` : debrief;
}
