export const ExitCode = {
  fine: 0,
  failed: 1,
  badInput: 2,
  hostLacks: 3,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

/** An expected failure. It is shown without a stack trace: what went wrong, then one line per piece of advice. */
export class LabError extends Error {
  constructor(
    readonly exitCode: ExitCode,
    message: string,
    readonly advice: string[] = [],
  ) {
    super(message);
  }
}

export function badInput(message: string, ...advice: string[]): LabError {
  return new LabError(ExitCode.badInput, message, advice);
}

export function hostLacks(message: string, ...advice: string[]): LabError {
  return new LabError(ExitCode.hostLacks, message, advice);
}

export function stepFailed(message: string, ...advice: string[]): LabError {
  return new LabError(ExitCode.failed, message, advice);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for an error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
