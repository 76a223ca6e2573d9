import { check as checkLab } from '../../actions/check.js';
import type { LabChoice } from '../../actions/with-lab.js';
import { contextFrom } from '../context.js';
import type { Result } from '../result.js';
import { reportResult, throwWithFindings } from '../show-report.js';

export function check(args: LabChoice): Promise<Result> {
  return checkLab(args, contextFrom()).then(reportResult, throwWithFindings);
}
