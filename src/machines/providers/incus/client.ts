// lab drives Incus through its own client, which exists for every system and holds the user's remotes and certificates.
import { hostLacks } from '../../../util/errors.js';
import { tryProgram } from '../../../util/programs.js';
import { ToolError } from '../vm/tool-error.js';
import { INCUS_ERRORS } from './known-errors.js';

/** Secrets go in `input`, so that they appear in no log or process list. */
export async function incus(args: string[], input = ''): Promise<string> {
  const command = ['incus', ...args];
  // Known errors are recognised by their English words.
  const { ok, isMissing, stdout, stderr } = await tryProgram(command, { input, env: { LANGUAGE: 'en' } });
  if (isMissing)
    throw hostLacks(
      'The incus command is not installed.',
      'To see how to install it, run `lab doctor --provider incus`.',
    );
  if (!ok) throw new ToolError(command, stderr, INCUS_ERRORS);
  return stdout;
}

/** A request to the REST API. `path` follows /1.0. */
export async function query<T>(remote: string, path: string, method = 'GET', body?: object): Promise<T> {
  const data = body ? ['--data', JSON.stringify(body)] : [];
  return JSON.parse((await incus(['query', '--request', method, ...data, `${remote}:/1.0${path}`])) || 'null');
}

/** The server on which new labs are created. INCUS_REMOTE overrides it. */
export async function defaultRemote(): Promise<string> {
  return (await incus(['remote', 'get-default'])).trim();
}
