import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));

const scratch = [];
process.on('exit', () => {
  for (const folder of scratch) rmSync(folder, { recursive: true, force: true });
});

/** With a space, a comma and an accent, because users' folders have them. */
export function temporaryFolder() {
  scratch.push(mkdtempSync(path.join(tmpdir(), 'lab tést, ')));
  return scratch.at(-1);
}

/** For use cases that run in this process: an empty home, and none of the user's LAB_ variables but the cache. */
export function useNewHome() {
  for (const name of Object.keys(process.env)) if (/^LAB_(?!CACHE$)/.test(name)) delete process.env[name];
  process.env.LAB_HOME = temporaryFolder();
  return process.env.LAB_HOME;
}

/** The lab command with a home of its own, and none of the user's LAB_ variables but the cache. */
export function labCommand(variables = {}) {
  const folder = temporaryFolder();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('LAB_') || name === 'LAB_CACHE');
  const env = { ...Object.fromEntries(inherited), LAB_HOME: path.join(folder, 'home'), ...variables };
  const lab = (args, options = {}) =>
    execa(lab.command[0], [...lab.command.slice(1), ...args], {
      cwd: folder,
      extendEnv: false,
      reject: false,
      all: true,
      ...(options.input === undefined && { stdin: 'ignore' }),
      ...options,
      env: { ...env, ...options.env },
    });
  lab.json = async (args, options) => {
    const { stdout, stderr, exitCode } = await lab([...args, '--json'], options);
    return { ...JSON.parse(stdout), exitCode, stderr };
  };
  return Object.assign(lab, {
    folder,
    home: env.LAB_HOME,
    command: [process.execPath, path.join(checkout, 'bin/lab.cjs')],
  });
}
