import { hostLacks } from '../../util/errors.js';
import { findProgram, searchPath, tryProgram } from '../../util/programs.js';
import { type Progress, silentProgress } from '../../util/progress.js';
import { asRoot, isRoot } from '../../util/root.js';
import { lastLines, listOf, shellCommand } from '../../util/text.js';

interface PackageManager {
  program: string;
  commands(packages: string[]): string[][];
  /** Its names for packages, where they are not Debian's. */
  names?: Record<string, string>;
}

const MANAGERS: PackageManager[] = [
  {
    program: 'apt-get',
    commands: (packages) => [
      ['apt-get', 'update', '-qq'],
      [
        ...['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', 'install', '-qq', '--no-install-recommends'],
        ...['-o', 'DPkg::Lock::Timeout=300', '-o', 'Dpkg::Use-Pty=0', ...packages],
      ],
    ],
  },
  {
    program: 'dnf',
    commands: (packages) => [['dnf', 'install', '-y', ...packages]],
    names: { iproute2: 'iproute', 'xz-utils': 'xz', 'debian-archive-keyring': 'debian-keyring' },
  },
  {
    program: 'pacman',
    commands: (packages) => [['pacman', '-S', '--needed', '--noconfirm', ...packages]],
    names: { 'xz-utils': 'xz' },
  },
];

export function canInstallPackages(): boolean {
  return process.platform === 'linux' && MANAGERS.some(({ program }) => findProgram(program));
}

/** Lists the packages and asks. If nobody can answer, it installs them only as root. The names are Debian's. */
export async function installSystemPackages(
  debianNames: string[],
  { progress = silentProgress, confirm }: { progress?: Progress; confirm?(question: string): Promise<boolean> } = {},
): Promise<void> {
  if (debianNames.length === 0) return;
  const manager = MANAGERS.find(({ program }) => findProgram(program));
  const packages = [...new Set(debianNames)].map((name) => manager?.names?.[name] ?? name);
  const needed = `These system packages are needed: ${listOf(packages)}.`;
  if (!manager) throw hostLacks(needed, "Install them with your system's package manager.");

  const manualCommand = `Install them with: sudo ${manager.program} ${manager.program === 'pacman' ? '-S' : 'install'} ${shellCommand(packages)}`;
  if (!confirm && !isRoot()) throw hostLacks(needed, manualCommand);
  progress.say(needed);
  if (confirm && !(await confirm('Install them now?'))) throw hostLacks('Nothing was installed.', manualCommand);

  const results = [];
  for (const command of manager.commands(packages)) {
    const options = { stdin: 'ignore', env: { PATH: searchPath() } } as const;
    results.push(await tryProgram(await asRoot(command, 'install system packages'), options));
  }
  // One unavailable repository makes the update fail, but the install can still work.
  const install = results.at(-1);
  if (install && !install.ok)
    throw hostLacks(
      `Installing ${listOf(packages)} failed.`,
      ...lastLines(`${install.stdout}\n${install.stderr}`, 6),
      manualCommand,
    );
}
