import path from 'node:path';
import { findExistingLab } from '../../cluster/lab/find.js';
import { Lab } from '../../cluster/lab/lab.js';
import { withLabLock } from '../../cluster/lab/state.js';
import { resumeNodes } from '../../cluster/steps/pause.js';
import { asLabError, ExitCode } from '../../util/errors.js';
import type { Context } from './context.js';

export interface LabChoice {
  /** The name of an existing lab. It can be left out if there is only one. */
  lab?: string;
}

export async function openLab({ lab }: LabChoice, context: Context): Promise<Lab> {
  return Lab.open(await findExistingLab(lab), context);
}

/** For work that changes a lab. A paused lab is resumed first. */
export function changingLab<T>(choice: LabChoice, context: Context, work: (lab: Lab) => Promise<T>): Promise<T> {
  return lockingLab(choice, context, async (lab) => {
    await resumeNodes(lab, context.progress);
    return work(lab);
  });
}

/** Holds the lab's lock, and writes to its log. */
export async function lockingLab<T>(choice: LabChoice, context: Context, work: (lab: Lab) => Promise<T>): Promise<T> {
  const name = await findExistingLab(choice.lab);
  return withLabLock(name, context.progress, async () => {
    // The wait for the lock may have been long.
    context.signal.throwIfAborted();
    const lab = await openLab({ lab: name }, context);
    return logged(lab, context, () => work(lab));
  });
}

/** Keeps a log of the work. If the work fails, the error names the log. */
export async function logged<T>(lab: Lab, context: Context, work: () => Promise<T>, ...advice: string[]): Promise<T> {
  const log = path.join(lab.dir, 'lab.log');
  context.logTo?.(log);
  try {
    return await work();
  } catch (error) {
    context.signal.throwIfAborted();
    const failure = asLabError(error);
    context.progress.log([failure.message, ...failure.advice].join('\n  '));
    if (failure.exitCode !== ExitCode.badInput) failure.advice.push(...advice, `Full log: ${log}`);
    throw failure;
  }
}
