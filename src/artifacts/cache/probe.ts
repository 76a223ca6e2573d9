import { ExitCode, hostLacks, LabError } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { listOf } from '../../util/text.js';
import { get, type HttpResponse } from './http.js';
import { mirrored } from './mirrors.js';
import { DownloadError, type DownloadNote } from './retry.js';

export interface HostProblem {
  host: string;
  /** Missing where the lab is offline, and the host was not asked. */
  reason?: string;
  advice: string[];
  /** The server is busy, or the Wi-Fi wants a sign-in. */
  isTemporary: boolean;
}

/** Finds the hosts among these URLs that lab cannot download from. */
export type HostProbe = (urls: string[]) => Promise<HostProblem[]>;

const STALL_SECONDS = 8;

/** It asks each host once, however often it is called. */
export function hostProbe(offline: boolean, progress: Progress): HostProbe {
  const results = new Map<string, Promise<HostProblem | undefined>>();
  let retries = 0;
  const note: DownloadNote = (status) => progress[retries++ === 0 ? 'say' : 'log'](`Checking ${status}`);
  return async (urls) => {
    const onePerHost = new Map(urls.map((url) => [new URL(url).host, url]));
    for (const [host, url] of onePerHost) if (!results.has(host)) results.set(host, problemOf(url, offline, note));
    const problems = await Promise.all([...onePerHost.keys()].map((host) => results.get(host)));
    return problems.filter((problem) => problem !== undefined);
  };
}

/** One sentence for each reason. */
export function unreachableError(problems: HostProblem[]): LabError {
  const sentences = [...new Set(problems.map(({ reason }) => reason))].map((reason) => {
    const hosts = listOf(problems.filter((problem) => problem.reason === reason).map(({ host }) => host));
    return reason
      ? `Cannot reach ${hosts}: ${reason}.`
      : `The lab is offline, and files from ${hosts} are not in the cache.`;
  });
  return hostLacks(sentences.join(' '), ...new Set(problems.flatMap(({ advice }) => advice)));
}

async function problemOf(url: string, offline: boolean, note: DownloadNote): Promise<HostProblem | undefined> {
  const { host } = new URL(url);
  try {
    await get(url, { offline, note, stallSeconds: STALL_SECONDS }, { read: readStart });
    return undefined;
  } catch (error) {
    if (!(error instanceof LabError) || error.exitCode !== ExitCode.hostLacks) throw error;
    if (!(error instanceof DownloadError)) return { host, advice: error.advice, isTemporary: false };
    const { kind, status, message, url: failedUrl } = error.failure;
    // A registry answers 401 without a token, and the download reports a 404 more clearly. Filters answer 403.
    if (status === 401 || status === 404) return undefined;
    const failedHost = new URL(failedUrl).host;
    const redirect = failedHost === new URL(mirrored(url)).host ? '' : `it redirects to ${failedHost}, and `;
    const isTemporary = kind === 'busy' || kind === 'sign-in';
    return { host, reason: `${redirect}${message}`, advice: error.advice, isTemporary };
  }
}

/** Enough to notice a sign-in page. */
async function readStart({ body }: HttpResponse): Promise<void> {
  await body[Symbol.asyncIterator]().next();
}
