import { isIPv6 } from 'node:net';

/** The host of a URL, or of HOST:PORT. An IPv6 address loses its brackets. */
export function hostOf(location: string): string {
  return isIPv6(location) ? location : partsOf(location).host;
}

export function portOf(location: string): number | undefined {
  return partsOf(location).port;
}

export function joinHostPort(host: string, port: number): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function partsOf(location: string): { host: string; port?: number } {
  const [, bracketed, plain, port] = /^(?:\w+:\/\/)?(?:\[([^\]]*)\]|([^/:]*))(?::(\d+))?/.exec(location) ?? [];
  return { host: bracketed ?? plain ?? '', port: port === undefined ? undefined : Number(port) };
}
