import { hostLacks } from './errors.js';
import { findProgram, tryProgram } from './programs.js';

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Whether lab can become root. sudo reads a password from the terminal itself, so no context can ask for it. */
export async function canBecomeRoot(): Promise<boolean> {
  if (isRoot()) return true;
  return findProgram('sudo') !== undefined && (process.stdin.isTTY || (await sudoNeedsNoPassword()));
}

/** The command as root. Any password is asked for now, and not in the middle of the command's input. */
export async function asRoot(command: string[], purpose: string): Promise<string[]> {
  if (isRoot()) return command;
  if (!(await sudoNeedsNoPassword())) {
    const prompt = `[sudo] lab needs root to ${purpose}. Password for %u: `;
    const wasGranted = process.stdin.isTTY && (await tryProgram(['sudo', '-v', '-p', prompt], { stdio: 'inherit' })).ok;
    if (!wasGranted) {
      throw hostLacks(`lab needs root to ${purpose}, but sudo did not allow it.`, 'Run `sudo -v` in a terminal first.');
    }
  }
  return ['sudo', '-n', '--', ...command];
}

async function sudoNeedsNoPassword(): Promise<boolean> {
  return (await tryProgram(['sudo', '-n', 'true'])).ok;
}
