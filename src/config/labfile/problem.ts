import { ExitCode, LabError } from '../../util/errors.js';

export type KeyPath = readonly (string | number)[];

/** One mistake in a lab file: what is wrong, why it matters, and what to write instead. */
export interface Problem {
  /** A stable name for this kind of mistake. */
  id: string;
  path: KeyPath;
  message: string;
  why: string;
  fix: string;
  /** A value for `path` that would work. */
  suggestion?: string | number;
  line?: number;
}

/** A problem with one value. `what` completes a sentence that starts with the value's name. */
export type Violation = [id: string, what: string, why: string];

export function describeProblem(problem: Problem, file: string): string {
  const place = problem.line === undefined ? file : `${file}:${problem.line}`;
  return `${place}: ${problem.message}\n  ${problem.why}\n  ${problem.fix}`;
}

/** Adds the line of the key. If the key is missing, adds the line of its parent. */
export function withLineNumber(problem: Problem, { lineOf }: { lineOf(path: KeyPath): number | undefined }): Problem {
  return { ...problem, line: problem.line ?? lineOf(problem.path) ?? lineOf(problem.path.slice(0, -1)) };
}

export class ProblemsError extends LabError {
  constructor(problems: Problem[], label: string) {
    super(ExitCode.badInput, problems.map((problem) => describeProblem(problem, label)).join('\n\n'));
    this.fields = { problems };
  }
}
