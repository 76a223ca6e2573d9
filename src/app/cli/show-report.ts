import { describeOutages } from '../../cluster/checks/outage.js';
import { type Evidence, type Finding, isFirm } from '../../diagnosis/causes/finding.js';
import { verdictOf } from '../../diagnosis/diagnose/index.js';
import { ExitCode, LabError } from '../../util/errors.js';
import type { CheckReport } from '../actions/check.js';
import type { Result } from './result.js';
import { checksResult } from './show-checks.js';
import { showDiagnosis } from './show-diagnosis.js';
import { showFindings } from './show-findings.js';

/** The checks, and then the cause of those that failed. */
export function reportResult(report: CheckReport): Required<Result> {
  const result = withCause(report);
  if (!report.outages) return result;
  const advice = report.isExerciseOpen ? '`lab grade` waits for that.' : 'To make it recover now, run `lab up`.';
  return { ...result, text: `${result.text}\n\n${describeOutages(report.outages)}\n${advice}` };
}

function withCause({ checks, diagnosis, isExerciseOpen, isInCourse }: CheckReport): Required<Result> {
  const result = checksResult(checks);
  if (isExerciseOpen && result.exitCode === ExitCode.failed)
    result.text += `\n\nAn exercise is open. \`lab diagnose\` names the cause${isInCourse ? ', and counts as help' : ''}.`;
  if (!diagnosis) return result;
  // The failed checks are already in the text.
  const isNew = ({ source }: Evidence): boolean => !source?.startsWith('the check ');
  const rest = {
    ...diagnosis,
    // A finding would seem to explain all of them.
    unexplained: diagnosis.findings.some(isFirm) ? diagnosis.unexplained : diagnosis.unexplained.filter(isNew),
    unseen: diagnosis.unseen.filter(isNew),
  };
  const cause = verdictOf(rest) === 'faulty' ? showDiagnosis(rest) : 'No known cause matches these failures.';
  return { ...result, json: { ...result.json, ...diagnosis }, text: `${result.text}\n\n${cause}` };
}

/** Adds the findings of a failed step to the text of its error. */
export function throwWithFindings(error: unknown): never {
  if (error instanceof LabError && 'findings' in error.fields)
    error.advice.push('', ...showFindings(error.fields.findings as Finding[]).split('\n'));
  throw error;
}
