import type { Dispatcher } from 'undici';
import { hostLacks } from '../../util/errors.js';
import { dispatcherFor } from './connections.js';
import {
  connectionFailure,
  isBusy,
  RequestFailure,
  type ResponseHeaders,
  signInFailure,
  statusFailure,
} from './failure.js';
import { isLoopbackUrl, mirrored } from './mirrors.js';
import { proxyFor } from './proxy.js';
import { type DownloadNote, withRetries } from './retry.js';

/** A token that lasts for many requests. */
export interface TokenAuth {
  authorization?: string;
  /** Gets a new token after a 401 with this WWW-Authenticate header. */
  renew(challenge: string): Promise<void>;
}

export interface RequestOptions {
  /** If true, requests go only to loopback. */
  offline: boolean;
  headers?: Record<string, string>;
  credentials?: TokenAuth;
  /** How long the server may stay silent. */
  stallSeconds?: number;
  note?: DownloadNote;
}

export interface HttpResponse {
  url: string;
  status: number;
  headers: ResponseHeaders;
  body: AsyncIterable<Buffer>;
}

interface Reader<T> {
  /** It is called again after a failure. */
  read(answer: HttpResponse): Promise<T>;
  /** The bytes that it has kept. The next request asks only for the rest. */
  received?(): number;
}

type Response = Dispatcher.ResponseData;

const MAX_REDIRECTS = 10;
// A redirect may lead to one broken mirror among many, so the first server is asked again after this many failures.
const TRIES_PER_REDIRECT = 4;
const MAX_BYTES_IN_MEMORY = 8 * 2 ** 20;

const answeredOrigins = new Set<string>();

/** Every download goes through here: a GET with the user's mirrors and proxy, retried until `reader` has read it. */
export function get<T>(wanted: string, options: RequestOptions, reader: Reader<T>): Promise<T> {
  const start = mirrored(wanted);
  const { origin } = new URL(start);
  // A retry continues from the last redirect, which saves requests where the first server limits them.
  let url = start;

  // Redirects are followed here, so that each hop obeys `offline`.
  async function follow(): Promise<Response> {
    const received = reader.received?.() ?? 0;
    let mayHaveExpired = url !== start;
    let mayRenewToken = true;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      // A registry's token is for the registry, not for the storage that it redirects to.
      const credentials = new URL(url).origin === origin ? options.credentials : undefined;
      const range = received > 0 ? `bytes=${received}-` : undefined;
      const response = await send(url, options, { range, authorization: credentials?.authorization });
      answeredOrigins.add(origin);
      const { statusCode: status, headers } = response;
      if (status < 300 || (status === 416 && range)) return response;
      await response.body.dump();

      const location = String(headers.location ?? '');
      if (status < 400 && location && isWebUrl(location, url)) {
        url = new URL(location, url).href;
      } else if (mayHaveExpired && !isBusy(status)) {
        // A signed URL lasts only minutes. The first server signs a new one.
        [url, mayHaveExpired] = [start, false];
      } else if (status === 401 && credentials && mayRenewToken) {
        mayRenewToken = false;
        await credentials.renew(String(headers['www-authenticate'] ?? ''));
      } else {
        throw statusFailure(url, status, headers);
      }
    }
    throw new RequestFailure('refused', start, 'there are too many redirects');
  }

  async function attempt(failures: number): Promise<T> {
    if (failures % TRIES_PER_REDIRECT === 0) url = start;
    const response = await follow();
    try {
      return await reader.read({
        url,
        status: response.statusCode,
        headers: response.headers,
        body: bodyOf(url, response),
      });
    } finally {
      response.body.on('error', () => {}).destroy();
    }
  }

  const hasAnswered = (): boolean => answeredOrigins.has(origin);
  return withRetries(attempt, { hasAnswered, received: reader.received, note: options.note });
}

/** For small files: checksum lists, tokens and manifests. */
export function fetchBytes(url: string, options: RequestOptions): Promise<{ bytes: Buffer; type: string }> {
  return get(url, options, {
    async read(answer) {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of answer.body) {
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_BYTES_IN_MEMORY) throw new RequestFailure('refused', answer.url, 'the response is too large');
      }
      return { bytes: Buffer.concat(chunks), type: String(answer.headers['content-type'] ?? '').replace(/;.*/, '') };
    },
  });
}

export async function fetchText(url: string, options: RequestOptions): Promise<string> {
  return (await fetchBytes(url, options)).bytes.toString();
}

async function send(url: string, options: RequestOptions, headers: ResponseHeaders): Promise<Response> {
  const { origin, pathname, search } = new URL(url);
  if (options.offline && !isLoopbackUrl(url)) {
    // A signed URL carries its secret in the query.
    throw hostLacks(
      `The lab is offline, and ${origin}${pathname} is not in the cache.`,
      'Run the command once without --offline and LAB_OFFLINE, to fill the cache.',
    );
  }
  const dispatcher = await dispatcherFor(url);
  const silence = (options.stallSeconds ?? 30) * 1000;
  try {
    return await dispatcher.request({
      method: 'GET',
      origin,
      path: `${pathname}${search}`,
      headers: { 'user-agent': 'kube-netlab', 'accept-encoding': 'identity', ...options.headers, ...headers },
      headersTimeout: silence,
      bodyTimeout: silence,
    });
  } catch (error) {
    const failure = connectionFailure(url, error);
    // With a proxy, lab connects to nothing else.
    if (failure.kind === 'unreachable' && (await proxyFor(url))) {
      failure.message = `the proxy is unreachable (${failure.message})`;
    }
    throw failure;
  }
}

/** lab never downloads a web page. It is detected before the reader gets it, so it overwrites nothing. */
async function* bodyOf(url: string, { statusCode, body }: Response): AsyncGenerator<Buffer> {
  let isStart = statusCode === 200;
  try {
    for await (const chunk of body) {
      if (isStart && isWebPage(chunk)) throw signInFailure(url);
      isStart = false;
      yield chunk;
    }
  } catch (error) {
    throw error instanceof RequestFailure ? error : connectionFailure(url, error);
  }
}

function isWebPage(start: Buffer): boolean {
  return /^\s*<(!doctype|!--|\?xml[^>]*>\s*<(!doctype|html)|html|head|body|meta|script)/i.test(
    start.toString('utf8', 0, 1024),
  );
}

function isWebUrl(location: string, base: string): boolean {
  return URL.canParse(location, base) && /^https?:$/.test(new URL(location, base).protocol);
}
