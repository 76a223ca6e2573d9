import path from 'node:path';
import { findExistingLab } from '../../cluster/lab/find.js';
import { Lab } from '../../cluster/lab/lab.js';
import { withLabLock } from '../../cluster/lab/state.js';
import { asLabError, ExitCode } from '../../util/errors.js';
import type { Arguments } from './options.js';
import { Reporter } from './reporter.js';

export async function openLab(args: Arguments): Promise<Lab> {
  return Lab.open(await findExistingLab(args.lab));
}

/** For commands that change a lab: they hold its lock and write to its log. */
export async function changingLab<T>(args: Arguments, work: (lab: Lab, reporter: Reporter) => Promise<T>): Promise<T> {
  const reporter = new Reporter();
  const name = await findExistingLab(args.lab);
  return withLabLock(name, reporter, async () => {
    const lab = await Lab.open(await findExistingLab(name));
    return logged(lab, reporter, () => work(lab, reporter));
  });
}

/** Keeps a log of the work, and points to it if the work fails. */
export async function logged<T>(lab: Lab, reporter: Reporter, work: () => Promise<T>, ...advice: string[]): Promise<T> {
  const log = path.join(lab.dir, 'lab.log');
  reporter.logFile.writeTo(log);
  try {
    return await work();
  } catch (error) {
    const failure = asLabError(error);
    reporter.log([failure.message, ...failure.advice].join('\n  '));
    if (failure.exitCode !== ExitCode.badInput) failure.advice.push(...advice, `Full log: ${log}`);
    throw failure;
  }
}
