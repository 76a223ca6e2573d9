import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { execa, type Options } from 'execa';
import { hostLacks, stepFailed } from './errors.js';
import { hostCommand } from './host-shell.js';
import { lastLines } from './text.js';

/**
 * Where the host's programs are. Debian keeps nft and runc off an ordinary user's PATH, and npm puts its
 * packages' commands in front of it, including an `nft` that is not the firewall tool.
 */
export function searchPath(): string {
  const system = process.platform === 'linux' ? ['/usr/local/sbin', '/usr/sbin', '/sbin', '/usr/bin', '/bin'] : [];
  const own = (process.env.PATH ?? '')
    .split(path.delimiter)
    // Windows allows quotes around an entry.
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => folder && !folder.includes('node_modules'));
  return [...new Set([...own, ...system])].join(path.delimiter);
}

/** Takes a program's name, or its absolute path. */
export function findProgram(name: string): string | undefined {
  const file = process.platform === 'win32' && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  return searchPath()
    .split(path.delimiter)
    .map((folder) => path.resolve(folder, file))
    .find(isExecutable);
}

export interface ProgramResult {
  ok: boolean;
  /** Undefined if the program did not start, or was killed. */
  exitCode?: number;
  timedOut: boolean;
  isMissing: boolean;
  stdout: string;
  /** If there is no exit code, this says why. */
  stderr: string;
}

/** Runs a program on the host. Every way in which it can fail is in the result. */
export async function tryProgram([program = '', ...args]: string[], options: Options = {}): Promise<ProgramResult> {
  // Windows would run a missing program through cmd.exe, which fails like any other program.
  const file = findProgram(program);
  if (!file) return { ok: false, timedOut: false, isMissing: true, stdout: '', stderr: `${program} is not installed.` };
  const { failed, exitCode, timedOut, stdout, stderr, shortMessage } = await execa(file, args, {
    ...options,
    reject: false,
  });
  const text = (output: unknown): string => String(output ?? '').replaceAll('\r\n', '\n');
  const errors = exitCode === undefined ? `${text(stderr)}\n${shortMessage}`.trim() : text(stderr);
  return { ok: !failed, exitCode, timedOut, isMissing: false, stdout: text(stdout), stderr: errors };
}

/** Runs a program on the host and returns its output. A failure shows a command that can be pasted. */
export async function runProgram(command: string[], options: Options = {}): Promise<string> {
  const { ok, isMissing, exitCode, stdout, stderr } = await tryProgram(command, options);
  if (ok) return stdout;
  if (isMissing) throw hostLacks(stderr);
  const output = `${stdout}\n${stderr}`.trim() || `It exited with status ${exitCode} and no output.`;
  throw stepFailed(`This command failed: ${hostCommand(command)}`, ...lastLines(output, 8));
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
