import { checkLab } from '../../actions/check.js';
import type { Arguments } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { withFindings } from '../with-findings.js';
import { logged, openLab } from '../with-lab.js';

export async function check(args: Arguments): Promise<Result> {
  const lab = await openLab(args);
  const reporter = new Reporter();
  return withFindings(lab, reporter, (onFirstFailure) =>
    logged(lab, reporter, () => checkLab(lab, reporter, onFirstFailure)),
  );
}
