import { totalmem } from 'node:os';
import { missingParts } from '../../artifacts/bundle/availability.js';
import { packagesToolChecks } from '../../artifacts/bundle/packages/tools.js';
import { isPortFree } from '../../cluster/lab/ports.js';
import type { Plan } from '../../config/plan/plan.js';
import { traitsOf } from '../../config/providers.js';
import { footprintOf, freeMemory } from '../../machines/host/resources.js';
import { canInstallPackages, installSystemPackages } from '../../machines/host/system-packages.js';
import { PROVIDERS } from '../../machines/providers/index.js';
import { hostLacks } from '../../util/errors.js';
import { freeBytes } from '../../util/files.js';
import type { HostCheck } from '../../util/host-check.js';
import { cacheDir, homeDir } from '../../util/paths.js';
import { formatBytes } from '../../util/text.js';
import type { Context } from './context.js';

const COLD_CACHE = 4 * 2 ** 30;

/** Checks all that the host needs to create this lab. */
export async function examineHost(plan: Plan, providerChecks?: HostCheck[]): Promise<HostCheck[]> {
  const isCold = (await missingParts(plan, true)).length > 0;
  return [
    ...(providerChecks ?? (await PROVIDERS[plan.provider].doctor(plan))),
    ...(plan.source === 'packages' && isCold ? packagesToolChecks() : []),
    ...(traitsOf(plan).usesServer
      ? []
      : [memoryCheck(plan), await diskCheck('disk', homeDir(), footprintOf(plan).disk, 'LAB_HOME')]),
    ...(isCold ? [await diskCheck('cache-disk', cacheDir(), COLD_CACHE, 'LAB_CACHE')] : []),
    ...(await Promise.all(plan.ports.flatMap(({ host }) => (host ? [portCheck(host)] : [])))),
  ];
}

/** Installs missing packages, and throws if a check still fails. */
export async function prepareHost(examine: (again: boolean) => Promise<HostCheck[]>, context: Context): Promise<void> {
  let checks = await examine(false);
  const installable = checks.flatMap(({ install }) => install ?? []);
  if (installable.length > 0 && obstacles(checks).length === 0) {
    await installSystemPackages(installable, context);
    checks = await examine(true);
  }
  const failed = checks.filter(({ status }) => status === 'fail');
  if (failed.length > 0) throw hostLacks('This host cannot run the lab yet:', ...failed.map(describeHostCheck));
  for (const check of checks) if (check.status === 'warn') context.progress.say(`Warning: ${describeHostCheck(check)}`);
}

/** The failures that `up` cannot fix by installing a package. */
export function obstacles(checks: HostCheck[]): HostCheck[] {
  return checks.filter(({ status, install }) => status === 'fail' && !(install && canInstallPackages()));
}

export function describeHostCheck({ detail, fix }: HostCheck): string {
  return `${detail.replace(/\.$/, '')}.${fix ? ` ${fix}` : ''}`;
}

function memoryCheck(plan: Plan): HostCheck {
  const [needed, free] = [footprintOf(plan).memory, freeMemory()];
  const detail = `the lab needs ${formatBytes(needed)} of memory, and ${formatBytes(free)} of ${formatBytes(totalmem())} are free`;
  if (needed <= free) return { id: 'memory', status: 'pass', detail };
  const fix = 'Close other programs, halt other labs, or use fewer workers.';
  return { id: 'memory', status: needed > totalmem() ? 'fail' : 'warn', detail, fix };
}

async function diskCheck(id: string, folder: string, needed: number, variable: string): Promise<HostCheck> {
  const free = await freeBytes(folder);
  const detail = `${folder} needs about ${formatBytes(needed)}, and has ${formatBytes(free)} free`;
  if (free >= needed) return { id, status: 'pass', detail };
  // The need is an estimate, so the check fails only if half of it is missing.
  return {
    id,
    status: free < needed / 2 ? 'fail' : 'warn',
    detail,
    fix: `Free some space, or set ${variable} to a folder on another disk.`,
  };
}

async function portCheck(port: number): Promise<HostCheck> {
  const id = `port-${port}`;
  if (await isPortFree(port)) return { id, status: 'pass', detail: `127.0.0.1:${port} is free` };
  const fix = 'Stop the program that uses it. Or remove `host` from the lab file, and lab chooses a free port.';
  return { id, status: 'fail', detail: `127.0.0.1:${port} is in use or reserved`, fix };
}
