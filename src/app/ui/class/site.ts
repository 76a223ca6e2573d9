// Where the class server listens, and the address that students open.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { TLSSocket } from 'node:tls';
import { badInput } from '../../../util/errors.js';
import { hostOf, joinHostPort } from '../../../util/host-port.js';
import { type Certificate, fingerprintOf, ownCertificate, readCertificate } from './certificate.js';

export interface SiteOptions {
  listen?: string;
  port?: number;
  url?: string;
  cert?: string;
  key?: string;
}

export interface Site {
  listen: string;
  port: number;
  /** Absent only on loopback. */
  tls?: Certificate;
  /** Of a certificate that lab made, which no browser trusts. */
  fingerprint?: string;
  /** `port` is the one that the server got. */
  urlOn(port: number): URL;
}

const isLoopback = (host: string): boolean => /^(127\.\d+\.\d+\.\d+|::1|localhost)$/.test(host);

/** `knownAs` is the server's address in the handouts. */
export async function planSite(options: SiteOptions, knownAs: string): Promise<Site> {
  const { listen = '127.0.0.1', cert, key } = options;
  if (!isIP(listen))
    throw badInput(`--listen "${listen}" is not an IP address.`, 'Use an address of this server, or 0.0.0.0 for all.');
  if (key !== undefined && cert === undefined) throw badInput('--key needs --cert.');
  const given = options.url === undefined ? undefined : parseUrl(options.url);
  const isAny = ['0.0.0.0', '::'].includes(listen);
  if (isAny && !given && isLoopback(knownAs)) {
    throw badInput(
      'The links need the address of this server.',
      'Add --url with the address that students open, such as https://lab.example.edu:8443.',
    );
  }
  const host = given ? hostOf(given.href) : isAny ? knownAs : listen;
  const isOwn = cert === undefined && !isLoopback(listen);
  const own = isOwn ? await ownCertificate(host) : undefined;
  const tls = cert === undefined ? own : await readCertificate(cert, key ?? cert);
  return {
    listen,
    port: options.port ?? (tls ? Number(given?.port) || 8443 : 8080),
    tls,
    fingerprint: own && fingerprintOf(own),
    urlOn: (port) => given ?? new URL(`${tls ? 'https' : 'http'}://${joinHostPort(host, port)}/`),
  };
}

/** False for a request that another web site has sent, and for a name that someone else has pointed at this server. */
export function isFromSite({ headers: { host = '', origin }, socket }: IncomingMessage, url: URL): boolean {
  const name = hostOf(host).toLowerCase();
  if (!isIP(name) && name !== 'localhost' && name !== url.hostname) return false;
  return [undefined, url.origin, `${socket instanceof TLSSocket ? 'https' : 'http'}://${host}`].includes(origin);
}

/** The code is in the fragment, which a browser sends to no server, so it gets into no proxy's log. */
export function linkOf(url: URL, code: string): string {
  return `${url.href}#${code}`;
}

function parseUrl(given: string): URL {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}${url.pathname}`)
    throw badInput(`--url "${given}" is not the address of a page.`, 'An example is https://lab.example.edu/class/.');
  if (url.protocol === 'http:' && !isLoopback(hostOf(url.href)))
    throw badInput(`--url "${given}" must start with https.`, 'Without TLS, others on the network can read the codes.');
  // The page's own addresses are relative to it.
  return new URL(url.href.replace(/\/?$/, '/'));
}
