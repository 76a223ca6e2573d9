import { withConnections } from '../../cluster/lab/connections.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { takeFingerprints } from '../../teaching/grade/fingerprints.js';
import { readExercise, writeExercise } from '../../teaching/scenarios/exercise.js';
import { deliberateOverlaps, planWithMistake } from '../../teaching/scenarios/plans.js';
import { askBeforeRebuild } from '../../teaching/scenarios/restart.js';
import { nodesRebuiltBy, runScript, writeSettings } from '../../teaching/scenarios/run-script.js';
import { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import { type Scenario, unmetNeedOf } from '../../teaching/scenarios/scenario.js';
import { type CommandOutput, runPostCommands, testGoal } from '../../teaching/scenarios/symptom.js';
import { expand, type Variables } from '../../teaching/scenarios/variables.js';
import type { Consent } from '../../util/consent.js';
import { badInput, type LabError, stepFailed } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { lastLines, listOf } from '../../util/text.js';
import { retryUntil } from '../../util/wait.js';
import { requireEveryNode } from './exercise.js';

const SYMPTOM_SECONDS = 120;
const SECONDS_BESIDE_OTHER_FAULTS = 30;

export interface Broken {
  post: string;
  transcript: CommandOutput[];
  /** False only where an earlier fault hides it, or the lab had its own version of the mistake. */
  showsSymptom: boolean;
}

export interface BreakOptions {
  node?: string;
  /** In place of the usual ones. */
  values?: Variables;
  /** Asked before a scenario rebuilds the cluster. */
  consent: Consent;
}

/** Returns once the poster's commands show the symptom. A fault that is applied to a broken lab joins the others. */
export async function breakLab(
  lab: Lab,
  scenario: Scenario,
  { node, values, consent }: BreakOptions,
  progress: Progress,
): Promise<Broken> {
  const refusal = unmetNeedOf(scenario, lab.plan);
  if (refusal) throw badInput(`${scenario.id} cannot be applied to ${lab.name}.`, `It ${refusal}.`);
  const workers = lab.plan.nodes.filter(({ role }) => role === 'worker').map(({ name }) => name);
  if (node !== undefined && !workers.includes(node)) {
    throw badInput(
      `${lab.name} has no worker "${node}".`,
      workers.length > 0 ? `It has ${listOf(workers)}.` : 'Leave --node out.',
    );
  }
  const earlier = await readExercise(lab);
  const open = earlier?.isRepaired ? undefined : earlier;
  if (open?.faults.some(({ id }) => id === scenario.id)) {
    throw badInput(
      `${scenario.id} has been applied to ${lab.name} already.`,
      'Repair it and run `lab grade`, or run `lab fix`.',
    );
  }

  return withConnections(lab, progress.log, async (connections) => {
    await requireEveryNode(lab, connections);
    const runner = new ScenarioRunner(lab, connections, node);
    Object.assign(runner.variables, values);
    const isBuiltIn = scenario.lab !== undefined && deliberateOverlaps(lab).length > 0;
    if (!isBuiltIn) await askBeforeRebuild(runner, nodesRebuiltBy(runner, scenario.injection), consent);
    // Recorded first, so that `fix` also mends a fault that was cut off half-way.
    await writeExercise(lab, {
      faults: [
        ...(open?.faults ?? []),
        { id: scenario.id, files: scenario.files, target: runner.chosen.target.name, hintsGiven: 0 },
      ],
      healthy: open?.healthy ?? (await takeFingerprints(runner)),
      isRepaired: false,
    });
    if (!isBuiltIn) {
      await progress.step('Make the fault', async () => {
        if (scenario.lab) await writeSettings(runner, planWithMistake(lab, scenario.lab));
        await runScript(runner, scenario.injection, progress);
      });
    }
    const { transcript, missing } = await progress.step('Wait for the symptom', () =>
      awaitSymptom(runner, scenario, isBuiltIn ? 0 : open ? SECONDS_BESIDE_OTHER_FAULTS : SYMPTOM_SECONDS),
    );
    if (missing.length > 0 && !isBuiltIn && !open) {
      throw stepFailed(
        'The fault was made, and its symptom does not show.',
        ...missing,
        '`lab fix` takes the fault out again.',
      );
    }
    return { post: expand(scenario.post, runner.variables), transcript, showsSymptom: missing.length === 0 };
  });
}

export function unhealthyLabError({ name }: Lab): LabError {
  return stepFailed(`${name} fails its checks before any fault is made.`, `\`lab check ${name}\` shows them.`);
}

interface SymptomCheck {
  transcript: CommandOutput[];
  /** Lines that say what of the symptom is not there. */
  missing: string[];
}

function awaitSymptom(runner: ScenarioRunner, scenario: Scenario, seconds: number): Promise<SymptomCheck> {
  const look = async (): Promise<SymptomCheck> => {
    const [transcript, goal] = await Promise.all([runPostCommands(runner, scenario), testGoal(runner, scenario)]);
    const missing = transcript.flatMap(({ node, command, output, lacks }) =>
      lacks
        ? [
            `On ${node}, \`${command}\` prints nothing like /${lacks}/:`,
            ...lastLines(output, 6).map((line) => `  ${line}`),
          ]
        : [],
    );
    const stillWorks =
      goal.status === 'pass' ? [`It is still true that ${expand(scenario.goal.claim, runner.variables)}.`] : [];
    return { transcript, missing: [...missing, ...stillWorks] };
  };
  return retryUntil(look, ({ missing }) => missing.length === 0, {
    seconds: seconds * runner.lab.timeoutScale,
    everyMs: 1000,
  });
}
