import { type ExitCode, LabError, stepFailed } from '../../../util/errors.js';
import { parseJson } from '../../../util/json.js';
import { helperProgram } from '../../../util/paths.js';
import { searchPath, tryProgram } from '../../../util/programs.js';
import { asRoot } from '../../../util/root.js';
import { lastLines } from '../../../util/text.js';
import type { Operations } from './privileged/operations.js';

type Outcome<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;

/** Runs one operation in a process that runs as root. The request holds keys, so it goes in on standard input. */
export async function callPrivileged<Name extends keyof Operations>(
  name: Name,
  request: Parameters<Operations[Name]>[0],
): Promise<Outcome<Name>> {
  const command = ['env', `PATH=${searchPath()}`, process.execPath, helperProgram('privileged'), name];
  const result = await tryProgram(await asRoot(command, 'run nodes as containers'), { input: JSON.stringify(request) });
  if (result.ok) return parseJson(result.stdout) as Outcome<Name>;
  const reported = parseJson(result.stdout) as { exitCode: ExitCode; message: string; advice: string[] } | undefined;
  if (reported) throw new LabError(reported.exitCode, reported.message, reported.advice);
  throw stepFailed(`The container provider's operation "${name}" failed.`, ...lastLines(result.stderr, 8));
}
