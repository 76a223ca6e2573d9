import { checkLab } from '../../actions/check.js';
import type { Arguments } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { checksResult } from '../show-checks.js';
import { logged, openLab } from '../with-lab.js';

export async function check(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  const reporter = new Reporter();
  return checksResult(await logged(lab, reporter, () => checkLab(lab, reporter)));
}
