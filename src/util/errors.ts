import { setVariable } from './host-shell.js';

export const ExitCode = {
  fine: 0,
  failed: 1,
  badInput: 2,
  hostLacks: 3,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

/** An expected failure. It is shown without a stack trace: what went wrong, then one line per piece of advice. */
export class LabError extends Error {
  /** Extra fields for the JSON output. */
  fields: object = {};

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

const HOST_ADVICE: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, or move LAB_HOME and LAB_CACHE to another disk.',
  EDQUOT: 'The disk quota is exceeded. Free some space, or move LAB_HOME and LAB_CACHE to another disk.',
  EACCES: 'Check who owns that path. `sudo lab` may have created it. Run lab without sudo.',
  EPERM: 'Check who owns that path, and that no other program has it open.',
  EBUSY: 'Another program has that file open. Close it and try again.',
  EROFS: 'That disk is read-only. Set LAB_HOME and LAB_CACHE to folders on a writable disk.',
};

/** Converts any failure to an error that can be shown to the user. */
export function asLabError(error: unknown): LabError {
  if (error instanceof LabError) return error;
  const advice = HOST_ADVICE[codeOf(error) ?? ''];
  if (advice) return hostLacks(messageOf(error), advice);
  return stepFailed(
    messageOf(error),
    `This error is unexpected. To see where it happened, run ${setVariable('LAB_DEBUG', '1')}, and try again.`,
  );
}

/** Why a file could not be read, as the end of a sentence. */
export function whyUnreadable(error: unknown): string {
  const reasons: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };
  return reasons[codeOf(error) ?? ''] ?? messageOf(error);
}
