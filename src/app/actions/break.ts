import { allPassed } from '../../cluster/checks/results.js';
import { withConnections } from '../../cluster/lab/connections.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { takeFingerprints } from '../../teaching/grade/fingerprints.js';
import { openFaultsOf, readExercise, writeExercise } from '../../teaching/scenarios/exercise.js';
import { allScenarios } from '../../teaching/scenarios/library.js';
import { unmetNeedOf } from '../../teaching/scenarios/needs.js';
import { deliberateOverlaps, planWithMistake } from '../../teaching/scenarios/plans.js';
import { drawRandomFault } from '../../teaching/scenarios/random.js';
import { askBeforeRebuild } from '../../teaching/scenarios/restart.js';
import { nodesUnder, runScript, writeSettings } from '../../teaching/scenarios/run-script.js';
import { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import type { Scenario } from '../../teaching/scenarios/scenario.js';
import { type CommandOutput, runPostCommands, testGoal } from '../../teaching/scenarios/symptom.js';
import { expand, type Variables } from '../../teaching/scenarios/variables.js';
import { asLabError, badInput, type LabError, stepFailed } from '../../util/errors.js';
import { type Progress, silentProgress } from '../../util/progress.js';
import { lastLines, listOf } from '../../util/text.js';
import { retryUntil } from '../../util/wait.js';
import { bringUp } from './bring-up.js';
import type { Context } from './context.js';
import { requireEveryNode, tidyAfterTask } from './exercise.js';

const SYMPTOM_SECONDS = 120;
const SECONDS_WITH_OTHER_FAULTS = 30;
const REMOVE_FAULT = 'Run `lab fix` to remove the fault.';

export interface Broken {
  lab: Lab;
  post: string;
  transcript: CommandOutput[];
  /** False only if an earlier fault hides the symptom, or if the lab was created with this mistake. */
  showsSymptom: boolean;
}

export interface BreakOptions {
  node?: string;
  /** Replace the default values of the scenario's variables. */
  values?: Variables;
  /** No progress line and no error says what the fault is. */
  isSecret?: boolean;
}

/** Applies a fault that fits the lab, to any worker unless `node` names one. Nothing that it returns names the fault. */
export async function breakAtRandom(lab: Lab, node: string | undefined, context: Context): Promise<Broken> {
  const recent = (await readExercise(lab))?.faults.map(({ id }) => id) ?? [];
  const drawn = drawRandomFault(await allScenarios(), lab.plan, recent);
  const broken = await breakLab(lab, drawn.scenario, { node: node ?? drawn.node, isSecret: true }, context);
  // The post's commands look where the fault is.
  return { ...broken, transcript: [] };
}

/** Returns when the commands from the post show the symptom. In a broken lab, the fault is added to the other faults. */
export async function breakLab(
  lab: Lab,
  scenario: Scenario,
  { node, values, isSecret }: BreakOptions,
  context: Context,
): Promise<Broken> {
  const { progress, consent } = context;
  const refusal = unmetNeedOf(scenario, lab.plan);
  if (refusal) throw badInput(`${scenario.id} cannot be applied to ${lab.name}.`, `It ${refusal}.`);
  const workers = lab.plan.nodes.filter(({ role }) => role === 'worker').map(({ name }) => name);
  if (node !== undefined && !workers.includes(node)) {
    throw badInput(
      `${lab.name} has no worker "${node}".`,
      workers.length > 0 ? `Its workers are ${listOf(workers)}.` : 'Run the command without --node.',
    );
  }
  const earlier = await readExercise(lab);
  const open = openFaultsOf(earlier).length > 0 ? earlier : undefined;
  // Otherwise the next error would confirm a guess.
  if (!isSecret && open?.faults.some((fault) => fault.isSecret))
    throw badInput(
      `${lab.name} has a fault that you have not found yet.`,
      'Repair it and run `lab grade`, or run `lab fix`.',
    );
  if (open?.faults.some(({ id }) => id === scenario.id)) {
    throw badInput(
      `${scenario.id} is already applied to ${lab.name}.`,
      'Repair it and run `lab grade`, or run `lab fix`.',
    );
  }

  return withConnections(lab, progress.log, async (connections) => {
    await requireEveryNode(lab, connections);
    const runner = new ScenarioRunner(lab, connections, node);
    Object.assign(runner.variables, values);
    const isBuiltIn = scenario.lab !== undefined && deliberateOverlaps(lab).length > 0;
    if (!isBuiltIn) await askBeforeRebuild(runner, nodesUnder('rebuild', runner, scenario.injection), consent);
    await tidyAfterTask(earlier, runner, context);
    // Recorded first, so that `fix` also repairs a fault that was only partly applied.
    await writeExercise(lab, {
      faults: [
        ...(open?.faults ?? []),
        { id: scenario.id, files: scenario.files, target: runner.chosen.target.name, hintsGiven: 0, isSecret },
      ],
      healthy: open?.healthy ?? (await takeFingerprints(runner)),
      isRepaired: false,
      startedTasks: earlier?.startedTasks ?? [],
    });
    const fail = (error: unknown): never => {
      throw isSecret ? withoutDetails(error, progress) : error;
    };
    if (!isBuiltIn) {
      await progress.step('Apply the fault', async () => {
        if (scenario.lab) await writeSettings(runner, planWithMistake(lab, scenario.lab));
        await runScript(runner, scenario.injection, isSecret ? silentProgress : progress).catch(fail);
      });
    }
    const { transcript, missing } = await progress.step('Wait for the symptom', () =>
      awaitSymptom(runner, scenario, isBuiltIn ? 0 : open ? SECONDS_WITH_OTHER_FAULTS : SYMPTOM_SECONDS),
    );
    if (missing.length > 0 && !isBuiltIn && !open) {
      fail(stepFailed('The fault was applied, but its symptom did not appear.', ...missing, REMOVE_FAULT));
    }
    return { lab, post: expand(scenario.post, runner.variables), transcript, showsSymptom: missing.length === 0 };
  });
}

/** The details name the fault, so they go only to the log. */
function withoutDetails(error: unknown, { log }: Progress): LabError {
  const { message, advice } = asLabError(error);
  log([message, ...advice].join('\n  '));
  return stepFailed('The fault did not work as it should.', REMOVE_FAULT);
}

/** A symptom is meaningful only in a lab that worked before, or in a lab that has a deliberate mistake. */
export async function bringUpForFault(lab: Lab, progress: Progress, hasDeliberateMistake = false): Promise<void> {
  if (!allPassed(await bringUp(lab, progress)) && !hasDeliberateMistake) throw unhealthyLabError(lab);
}

export function unhealthyLabError({ name }: Lab): LabError {
  return stepFailed(`${name} fails its checks before any fault is applied.`, `Run \`lab check ${name}\` to see them.`);
}

interface SymptomCheck {
  transcript: CommandOutput[];
  /** Describes the parts of the symptom that are missing. */
  missing: string[];
}

function awaitSymptom(runner: ScenarioRunner, scenario: Scenario, seconds: number): Promise<SymptomCheck> {
  const look = async (): Promise<SymptomCheck> => {
    const [transcript, goal] = await Promise.all([runPostCommands(runner, scenario), testGoal(runner, scenario.goal)]);
    const missing = transcript.flatMap(({ node, command, output, unmatched }) => {
      const heading = `On ${node}, the output of \`${command}\` does not match /${unmatched}/:`;
      return unmatched ? [heading, ...lastLines(output, 6).map((line) => `  ${line}`)] : [];
    });
    const stillWorks =
      goal.status === 'pass' ? [`It is still true that ${expand(scenario.goal.claim, runner.variables)}.`] : [];
    return { transcript, missing: [...missing, ...stillWorks] };
  };
  return retryUntil(look, ({ missing }) => missing.length === 0, {
    seconds: seconds * runner.lab.timeoutScale,
    everyMs: 1000,
  });
}
