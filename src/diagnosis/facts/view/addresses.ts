import { familyOf, Range } from '../../../util/range.js';

/** `range` may also be one address, in any notation. */
export function inRange(address = '', range = ''): boolean {
  const family = familyOf(range);
  return (Range.parse(range, family) ?? Range.parseAddress(range, family))?.has(address) ?? false;
}

export function isLoopback(address: string): boolean {
  return inRange(address, '127.0.0.0/8') || ['::1', '0.0.0.0', 'localhost'].includes(address);
}

export { hostOf, portOf } from '../../../util/host-port.js';
