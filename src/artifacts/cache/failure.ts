import { STATUS_CODES } from 'node:http';
import { codeOf, messageOf } from '../../util/errors.js';
import { untrustedCertificateAdvice } from './certificates.js';

/**
 * - `unreachable`: no connection was made.
 * - `interrupted`: a connection was reset or stalled.
 * - `busy`: the server asks for a retry, with 429 or 5xx.
 * - `sign-in`: the network shows its own page instead of the server's response.
 * - `refused`: any other failure that a retry cannot fix.
 */
export type FailureKind = 'unreachable' | 'interrupted' | 'busy' | 'sign-in' | 'refused';

/** Why one request failed. The message is the end of a sentence about the host. */
export class RequestFailure extends Error {
  status?: number;
  retryAfterSeconds?: number;

  constructor(
    readonly kind: FailureKind,
    readonly url: string,
    reason: string,
    readonly advice: string[] = [],
  ) {
    super(reason);
  }
}

export type ResponseHeaders = Record<string, string | string[] | undefined>;

const RUN_AGAIN = 'Check the connection and run the command again. Downloads continue where they stopped.';
const PROXY_OR_MIRROR = 'If this network needs a proxy, set HTTPS_PROXY. To use a mirror, set LAB_MIRRORS.';
const BLOCKED = 'The network may block this host. Try another network, a mirror (LAB_MIRRORS), or a kit.';
const SIGN_IN = 'If this Wi-Fi has a sign-in page, open a browser and sign in. Then run the command again.';
const PROXY_PASSWORD = 'Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT. Write special characters as %XX.';

const NO_CONNECTION: Record<string, string> = {
  ENOTFOUND: 'the host name was not found in DNS',
  EAI_AGAIN: 'the DNS server is not responding',
  ECONNREFUSED: 'the connection was refused',
  ENETUNREACH: 'the network is unreachable',
  ENETDOWN: 'the network is down',
  EHOSTUNREACH: 'there is no route to the host',
  UND_ERR_CONNECT_TIMEOUT: 'the connection timed out',
};
const INTERRUPTIONS: Record<string, string> = {
  ECONNRESET: 'the connection was reset',
  UND_ERR_SOCKET: 'the connection was closed early',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'the connection was closed early',
  UND_ERR_HEADERS_TIMEOUT: 'the request timed out',
  UND_ERR_BODY_TIMEOUT: 'the download stalled',
};

export function connectionFailure(url: string, error: unknown): RequestFailure {
  // Node tries each address of a name, and reports all failures together.
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const code = codeOf(cause) ?? '';
  const fail = (kind: FailureKind, reason: string, ...advice: string[]): RequestFailure =>
    new RequestFailure(kind, url, reason, advice);

  const proxyStatus = Number(/^Proxy response \((\d+)\)/.exec(messageOf(cause))?.[1]);
  if (proxyStatus === 407) return fail('refused', 'the proxy asks for a user name and password', PROXY_PASSWORD);
  if (proxyStatus) {
    return fail(isBusy(proxyStatus) ? 'interrupted' : 'refused', `the proxy returned ${named(proxyStatus)}`, BLOCKED);
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return fail('sign-in', 'the certificate is for another host', SIGN_IN, BLOCKED);
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID') {
    const clock = `Check this computer's clock. It says ${new Date().toUTCString()}.`;
    return fail('refused', `the certificate is not valid today (${code})`, clock);
  }
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA/.test(code) && !code.startsWith('ERR_SSL')) {
    return fail('refused', `the certificate is not trusted (${code})`, ...untrustedCertificateAdvice());
  }
  if (code === 'ERR_SSL_WRONG_VERSION_NUMBER') {
    return fail('refused', 'the response is not HTTPS', SIGN_IN, "A proxy's address usually starts with http://.");
  }
  if (code in NO_CONNECTION || (cause as NodeJS.ErrnoException | undefined)?.syscall === 'connect') {
    // A server can also reset a connection before Node reports it as open.
    const kind = code in INTERRUPTIONS ? 'interrupted' : 'unreachable';
    return fail(kind, NO_CONNECTION[code] ?? INTERRUPTIONS[code] ?? messageOf(cause), RUN_AGAIN, PROXY_OR_MIRROR);
  }
  return fail('interrupted', INTERRUPTIONS[code] ?? messageOf(cause), RUN_AGAIN, PROXY_OR_MIRROR);
}

export function statusFailure(url: string, status: number, headers: ResponseHeaders): RequestFailure {
  if (status === 511) return signInFailure(url);
  if (isBusy(status)) {
    const advice =
      status === 429
        ? 'The server limits the requests from each IP address, and a class usually shares one address. Try again later, or use a kit.'
        : 'The server has a problem. Run the command again later. Downloads continue where they stopped.';
    const failure = new RequestFailure('busy', url, `the server returned ${named(status)}`, [advice]);
    return Object.assign(failure, { status, retryAfterSeconds: retryAfterSeconds(headers) });
  }
  const advice: Record<number, string> = {
    401: 'Check the name. lab does not log in to registries. To use a private image, save it to an archive.',
    404: 'Check the version or name that the lab file asks for.',
  };
  const reason = `the server returned ${named(status)} for ${new URL(url).pathname}`;
  return Object.assign(new RequestFailure('refused', url, reason, [advice[status] ?? BLOCKED]), { status });
}

export function signInFailure(url: string): RequestFailure {
  return new RequestFailure('sign-in', url, 'the response is a web page instead of the file', [SIGN_IN, BLOCKED]);
}

export function isBusy(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status <= 599);
}

/** Retry-After holds seconds or a date. A date is compared with the server's clock, since ours may be wrong. */
function retryAfterSeconds({ 'retry-after': value = '', date = '' }: ResponseHeaders): number | undefined {
  if (/^\d+$/.test(String(value))) return Number(value);
  const seconds = (Date.parse(String(value)) - (Date.parse(String(date)) || Date.now())) / 1000;
  return seconds > 0 ? seconds : undefined;
}

function named(status: number): string {
  return `${status} ${STATUS_CODES[status] ?? ''}`.trim();
}
