import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { hostLacks } from '../../../util/errors.js';
import { hostArchitecture } from '../../../util/platform.js';
import { runProgram, tryProgram } from '../../../util/programs.js';

export const DEBIAN_RELEASE = 'trixie';

/** Unpacks Debian packages and all they depend on. Nothing is installed and no script runs, so it needs no root. */
export async function extractPackages(packages: string[], root: string): Promise<void> {
  const include = `--include=${packages.join(',')}`;
  await runProgram(['mmdebstrap', '--mode=chrootless', '--variant=extract', include, DEBIAN_RELEASE, root]);
}

export function libraryFolder(): string {
  return `/usr/lib/${hostArchitecture() === 'amd64' ? 'x86_64' : 'aarch64'}-linux-gnu`;
}

/** The shared libraries that programs need from an unpacked root, by the path where the loader looks for them. */
export async function librariesOf(programs: string[], root: string): Promise<Map<string, string>> {
  const loaderPath = hostArchitecture() === 'amd64' ? '/lib64/ld-linux-x86-64.so.2' : '/lib/ld-linux-aarch64.so.1';
  const libraries = path.join(root, libraryFolder());
  const loader = path.join(libraries, path.basename(loaderPath));
  const needed = new Map<string, string>();
  for (const program of programs) {
    // Debian's own loader lists them, and fails on a static program, which needs none.
    const listed = await tryProgram([loader, '--library-path', '.', '--list', program], { cwd: libraries });
    if (/cannot open shared object/.test(listed.stderr))
      throw hostLacks(`A library is missing from Debian's packages: ${listed.stderr}`);
    if (listed.ok) needed.set(loaderPath, loader);
    for (const [, name = ''] of listed.stdout.matchAll(/^\s*(lib\S+) =>/gm)) {
      needed.set(`${libraryFolder()}/${name}`, await realpath(path.join(libraries, name)));
    }
  }
  return needed;
}
