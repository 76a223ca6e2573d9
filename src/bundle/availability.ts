import { request } from '../cache/http.js';
import { cachedPart } from '../cache/part.js';
import type { Plan } from '../plan/plan.js';
import { ExitCode, LabError } from '../support/errors.js';
import { partsOf } from './parts.js';
import type { BundlePart } from './source.js';

const PATIENCE_SECONDS = 8;

export async function missingParts(plan: Plan, offline: boolean): Promise<BundlePart[]> {
  const parts = await partsOf(plan, offline);
  const cached = await Promise.all(parts.map(({ key }) => cachedPart(key)));
  return parts.filter((_, index) => !cached[index]);
}

/** The hosts that the bundle still needs something from, and that do not answer. A full cache asks nobody. */
export async function unreachableHosts(plan: Plan, offline: boolean): Promise<string[]> {
  const urls = (await missingParts(plan, offline)).flatMap(({ from }) => from ?? []);
  const onePerHost = [...new Map(urls.map((url) => [new URL(url).host, url]))];
  const answered = await Promise.all(onePerHost.map(([, url]) => answers(url, offline)));
  return onePerHost.filter((_, index) => !answered[index]).map(([host]) => host);
}

async function answers(url: string, offline: boolean): Promise<boolean> {
  try {
    const response = await request(url, { offline, stallSeconds: PATIENCE_SECONDS });
    await response.body?.cancel();
    // A registry greets strangers with 401, and a 404 is better told by the download itself. Filters answer 403.
    return response.ok || response.status === 401 || response.status === 404;
  } catch (error) {
    if (error instanceof LabError && error.exitCode === ExitCode.hostLacks) return false;
    throw error;
  }
}
