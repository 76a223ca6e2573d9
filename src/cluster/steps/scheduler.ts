import type { PlannedNode } from '../../config/plan/plan.js';
import type { Note, Progress } from '../../util/progress.js';
import { allFinished } from '../../util/wait.js';
import type { BootedNode, Booting } from './await-boot.js';
import { leaveMark } from './marks.js';
import type { Origin } from './origin.js';
import type { Step, StepContext } from './step.js';

interface Run {
  shared: Pick<StepContext, 'lab' | 'plan' | 'controlPlane' | 'wasFormed'>;
  origin: Origin;
  booting: Booting;
  progress: Progress;
  /** Called when no node has this step left to do. */
  onFinished?(step: Step): void;
}

/** Runs each step on the nodes where it is not marked done. A node starts as soon as it has booted. True if any step ran. */
export async function runSteps(
  steps: Step[],
  { shared, origin, booting, progress, onFinished }: Run,
): Promise<boolean> {
  const latest = new Map(shared.plan.nodes.map((node) => [node, booting.of(node)]));
  const finished = new Map<Step, Promise<unknown>>();
  let hasRun = false;

  const runOnNode = async (step: Step, node: PlannedNode, { remote, marks }: BootedNode, note: Note): Promise<void> => {
    hasRun = true;
    const isRetry = marks.includes(`${step.id}.begun`);
    if (step.needsRetryFlag) await leaveMark(remote, `${step.id}.begun`);
    await step.run({ ...shared, node, remote, isRetry, note });
    await leaveMark(remote, `${step.id}.done`);
  };

  for (const step of steps) {
    let shown: Promise<unknown> | undefined;
    let note: Note = () => {};
    let previous: Promise<unknown> | undefined;
    const runs = [...latest]
      .filter(([node]) => step.appliesTo(node, shared.plan, origin))
      .map(([node, before]) => {
        const isSerial = step.oneAtATime?.(node) ?? false;
        const earlier = [step.after ?? []].flat().map((one) => finished.get(one));
        const ready = Promise.all([before, isSerial && previous, ...earlier]);
        const done = ready.then(async ([booted]) => {
          if (booted.marks.includes(`${step.id}.done`)) return booted;
          // The step is shown from when its first node starts until its last is done.
          shown ??= progress
            .step(step.title, (showNote) => {
              note = showNote;
              return all;
            })
            .catch(() => {});
          await runOnNode(step, node, booted, (status) => note(status));
          return booted;
        });
        latest.set(node, done);
        if (isSerial) previous = done;
        return done;
      });
    const all: Promise<unknown> = allFinished(runs);
    const ended = all.finally(() => shown);
    ended.then(() => onFinished?.(step)).catch(() => {});
    finished.set(step, ended);
  }
  await allFinished([booting.all, ...finished.values(), ...latest.values()]);
  return hasRun;
}
