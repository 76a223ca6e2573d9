import type { Dispatcher, Response } from 'undici';
import { ExitCode, hostLacks, LabError, messageOf } from '../support/errors.js';
import { isLoopback, mirrored } from './mirrors.js';

export interface RequestOptions {
  headers?: Record<string, string>;
  /** With this, only loopback is asked. */
  offline: boolean;
  /** How long the server may stay silent. */
  stallSeconds?: number;
}

const MOST_REDIRECTS = 10;

/** The server could not be reached, or broke off. Another try may work. */
export class Unreachable extends LabError {
  constructor(url: string, error: unknown) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    super(ExitCode.hostLacks, `Cannot download from ${new URL(url).host}: ${messageOf(cause) || 'no connection'}.`, [
      'Check the connection and run the command again: downloads go on where they stopped.',
      'HTTPS_PROXY names a proxy, and LAB_MIRRORS a mirror.',
    ]);
  }
}

/** A GET through the user's mirrors and proxy. Redirects are followed here, so that each hop obeys `offline`. */
export async function request(wanted: string, options: RequestOptions): Promise<Response> {
  let url = mirrored(wanted);
  let headers = { 'accept-encoding': 'identity', ...options.headers } as Record<string, string>;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const response = await requestOnce(url, { ...options, headers });
    const location = response.headers.get('location');
    if (!location || response.status < 300 || response.status > 399) return response;
    await response.body?.cancel();
    const next = new URL(location, url);
    // A registry's token is for the registry, not for the storage that it redirects to.
    if (next.origin !== new URL(url).origin) {
      headers = Object.fromEntries(Object.entries(headers).filter(([name]) => name !== 'authorization'));
    }
    url = next.href;
  }
  throw new Unreachable(wanted, 'it redirects without end');
}

export async function fetchText(url: string, options: RequestOptions): Promise<string> {
  const response = await request(url, options);
  if (!response.ok) throw await refusal(response);
  return response.text().catch((error: unknown) => Promise.reject(new Unreachable(response.url, error)));
}

export async function refusal(response: Response): Promise<LabError> {
  await response.body?.cancel();
  const answer = `${response.status} ${response.statusText}`.trim();
  if (response.status >= 500 || response.status === 429) return new Unreachable(response.url, `it answers ${answer}`);
  const advice =
    response.status === 404
      ? 'Check the version or name that the lab file asks for.'
      : 'The network may block this host: try another, a mirror (LAB_MIRRORS), or --source packages.';
  // A signed URL carries its secret in the query.
  return hostLacks(`${response.url.replace(/\?.*/, '')} answers ${answer}.`, advice);
}

async function requestOnce(url: string, { headers, offline, stallSeconds = 30 }: RequestOptions): Promise<Response> {
  if (offline && !isLoopback(url)) {
    throw hostLacks(
      `The lab is offline, and the cache lacks ${url.replace(/\?.*/, '')}.`,
      'Run the command once without --offline and LAB_OFFLINE, to fill the cache.',
    );
  }
  const silence = stallSeconds * 1000;
  const limits = { headersTimeout: silence, bodyTimeout: silence, connect: { timeout: silence }, pipelining: 0 };
  // Loaded here, since most commands download nothing.
  const { Agent, EnvHttpProxyAgent, fetch } = (await import('undici')).default;
  const dispatcher = isLoopback(url) ? new Agent(limits) : quietly(() => new EnvHttpProxyAgent(limits));
  try {
    return await fetch(url, { headers, dispatcher, redirect: 'manual' });
  } catch (error) {
    throw new Unreachable(url, error);
  }
}

/** undici announces on standard error that its proxy agent is experimental, which tells the user nothing. */
function quietly(makeAgent: () => Dispatcher): Dispatcher {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    return makeAgent();
  } finally {
    process.emitWarning = emitWarning;
  }
}
