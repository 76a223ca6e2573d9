import { BlockList, isIPv6 } from 'node:net';
import { parseAddress, Range } from '../../plan/range.js';

/** For IPv4. */
export function inRange(address: string | undefined, range: string | undefined): boolean {
  const number = parseAddress(address ?? '');
  return number !== undefined && (Range.parse(range ?? '')?.has(number) ?? false);
}

/** `range` may also be one address, however it is spelled. */
export function inRange6(address: string, range: string): boolean {
  const [, network = '', prefix = 128] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? [];
  if (!isIPv6(address) || !isIPv6(network) || Number(prefix) > 128) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefix), 'ipv6');
  return list.check(address, 'ipv6');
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
