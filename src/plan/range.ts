import ipaddr from 'ipaddr.js';

/** An IPv4 range. Addresses are numbers here, and dotted text everywhere else. */
export class Range {
  readonly first: number;
  readonly size: number;

  constructor(
    address: number,
    readonly prefix: number,
  ) {
    this.size = 2 ** (32 - prefix);
    this.first = address - (address % this.size);
  }

  /** Host bits are dropped, as Kubernetes drops them. */
  static parse(text: string): Range | undefined {
    const match = /^([\d.]+)\/(\d{1,2})$/.exec(text);
    const address = parseAddress(match?.[1] ?? '');
    const prefix = Number(match?.[2]);
    return address === undefined || prefix > 32 ? undefined : new Range(address, prefix);
  }

  /** For text that is known to be a range. */
  static of(text: string): Range {
    const range = Range.parse(text);
    if (!range) throw new Error(`${text} is not an IPv4 range`);
    return range;
  }

  get last(): number {
    return this.first + this.size - 1;
  }

  get netmask(): string {
    return formatAddress(2 ** 32 - this.size);
  }

  at(offset: number): string {
    return formatAddress(this.first + offset);
  }

  has(address: number): boolean {
    return this.first <= address && address <= this.last;
  }

  contains(other: Range): boolean {
    return this.has(other.first) && this.has(other.last);
  }

  overlaps(other: Range): boolean {
    return this.contains(other) || other.contains(this);
  }

  toString(): string {
    return `${formatAddress(this.first)}/${this.prefix}`;
  }
}

/** Only four plain decimals: to some programs 010 is eight, and to others ten. */
export function parseAddress(text: string): number | undefined {
  if (!ipaddr.IPv4.isValidFourPartDecimal(text)) return undefined;
  return ipaddr.IPv4.parse(text).octets.reduce((sum, octet) => sum * 256 + octet, 0);
}

export function formatAddress(address: number): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.');
}
