import path from 'node:path';
import { runProgram } from '../../../util/programs.js';

/** Unpacks conda-forge packages into `folder`, and returns the folder with their programs. */
export async function fetchCondaPackages(micromamba: string, packages: string[], folder: string): Promise<string> {
  const prefix = path.join(folder, 'environment');
  const options = ['--yes', '--quiet', '--no-deps', '--override-channels', '--channel', 'conda-forge'];
  // A root of its own keeps the packages, and any record of this environment, out of the user's folders.
  const env = { MAMBA_ROOT_PREFIX: path.join(folder, 'root'), MAMBA_REGISTER_ENVS: 'false' };
  await runProgram([micromamba, 'create', ...options, '--prefix', prefix, ...packages], { env });
  return path.join(prefix, 'bin');
}
