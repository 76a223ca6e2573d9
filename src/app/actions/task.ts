import { allPassed } from '../../cluster/checks/results.js';
import { withConnections } from '../../cluster/lab/connections.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { goalChecks } from '../../teaching/grade/index.js';
import { openFaultsOf, readExercise, writeExercise } from '../../teaching/scenarios/exercise.js';
import { unmetNeedOf } from '../../teaching/scenarios/needs.js';
import { askBeforeRebuild } from '../../teaching/scenarios/restart.js';
import { nodesUnder, runScript } from '../../teaching/scenarios/run-script.js';
import { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import { expand } from '../../teaching/scenarios/variables.js';
import type { Task } from '../../teaching/tasks/task.js';
import { badInput } from '../../util/errors.js';
import type { Context } from './context.js';
import { requireEveryNode, tidyAfterTask } from './exercise.js';

/** Prepares the lab for a task, and returns the task's text. It takes the place of a task that is still open. */
export async function startTask(lab: Lab, task: Task, context: Context): Promise<string> {
  const { progress, consent } = context;
  const refusal = unmetNeedOf(task, lab.plan);
  if (refusal) throw badInput(`${task.id} cannot be done in ${lab.name}.`, `It ${refusal}.`);
  const earlier = await readExercise(lab);
  if (openFaultsOf(earlier).length > 0)
    throw badInput(`${lab.name} has a fault from \`lab break\`.`, 'Repair it and run `lab grade`, or run `lab fix`.');
  const started = earlier?.startedTasks ?? [];

  return withConnections(lab, progress.log, async (connections) => {
    await requireEveryNode(lab, connections);
    const runner = new ScenarioRunner(lab, connections);
    if (started.includes(task.id))
      await consent(`This starts ${task.id} again, and removes what you made for it in ${lab.name}.`);
    await askBeforeRebuild(runner, nodesUnder('rebuild', runner, task.preparation), consent);
    await tidyAfterTask(earlier, runner, context);
    const remembered = await progress.step('Prepare the task', () => runScript(runner, task.preparation, progress));
    if (allPassed(await goalChecks([{ assignment: task, runner }], 0))) {
      throw badInput(
        `The goals of ${task.id} are already met in ${lab.name}.`,
        'To do it again, restore an earlier snapshot or create a new lab.',
      );
    }
    await writeExercise(lab, {
      faults: [{ id: task.id, files: task.files, target: runner.chosen.target.name, hintsGiven: 0, remembered }],
      healthy: {},
      isRepaired: false,
      startedTasks: [...new Set([...started, task.id])],
    });
    return expand(task.text, runner.variables);
  });
}
