import { isIPv6 } from 'node:net';
import { familyOf, Range } from '../../../util/range.js';

/** `range` may also be one address, however it is spelled. */
export function inRange(address = '', range = ''): boolean {
  const family = familyOf(range);
  return (Range.parse(range, family) ?? Range.parseAddress(range, family))?.has(address) ?? false;
}

export function isLoopback(address: string): boolean {
  return inRange(address, '127.0.0.0/8') || ['::1', '0.0.0.0', 'localhost'].includes(address);
}

/** The host of a URL, or of HOST:PORT. An IPv6 address loses its brackets. */
export function hostOf(location: string): string {
  return isIPv6(location) ? location : partsOf(location).host;
}

export function portOf(location: string): number | undefined {
  return partsOf(location).port;
}

function partsOf(location: string): { host: string; port?: number } {
  const [, bracketed, plain, port] = /^(?:\w+:\/\/)?(?:\[([^\]]*)\]|([^/:]*))(?::(\d+))?/.exec(location) ?? [];
  return { host: bracketed ?? plain ?? '', port: port === undefined ? undefined : Number(port) };
}
