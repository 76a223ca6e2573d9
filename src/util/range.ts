import ipaddr from 'ipaddr.js';

export type IpFamily = 4 | 6;

const BITS = { 4: 32, 6: 128 };

/** A range of IPv4 or IPv6 addresses. A single address is a range with the longest prefix. */
export class Range {
  private readonly first: bigint;

  private constructor(
    readonly family: IpFamily,
    address: bigint,
    readonly prefix: number,
  ) {
    this.first = address - (address % BigInt(this.size));
  }

  /** IPv4 must be four plain decimals: to some programs 010 is eight, and to others ten. */
  static parseAddress(text: string, family: IpFamily = 4): Range | undefined {
    const isValid =
      family === 4 ? ipaddr.IPv4.isValidFourPartDecimal(text) : /^[\da-f:]+$/i.test(text) && ipaddr.IPv6.isValid(text);
    if (!isValid) return undefined;
    const bytes = ipaddr.parse(text).toByteArray();
    return new Range(family, BigInt(`0x${Buffer.from(bytes).toString('hex')}`), BITS[family]);
  }

  /** Host bits are dropped, as Kubernetes drops them. */
  static parse(text: string, family: IpFamily = 4): Range | undefined {
    const [, address = '', prefix] = /^([^/]+)\/(\d{1,3})$/.exec(text) ?? [];
    return Number(prefix) <= BITS[family] ? Range.parseAddress(address, family)?.withPrefix(Number(prefix)) : undefined;
  }

  /** From an IPv4 address and a mask such as 255.255.255.0. */
  static parseWithNetmask(address: string, netmask: string): Range | undefined {
    if (!Range.parseAddress(netmask)) return undefined;
    return Range.parse(`${address}/${ipaddr.IPv4.parse(netmask).prefixLengthFromSubnetMask()}`);
  }

  /** For text that is known to be a range, of either family. */
  static of(text: string): Range {
    const range = Range.parse(text, familyOf(text));
    if (!range) throw new Error(`${text} is not an address range`);
    return range;
  }

  get size(): number {
    return 2 ** (BITS[this.family] - this.prefix);
  }

  get netmask(): string {
    return this.format(2n ** BigInt(BITS[this.family]) - BigInt(this.size));
  }

  at(offset: number): string {
    return this.format(this.first + BigInt(offset));
  }

  /** The range with that prefix length in which this one starts. */
  withPrefix(prefix: number): Range {
    return new Range(this.family, this.first, prefix);
  }

  /** This range, and those of the same size that follow it. */
  series(length: number): Range[] {
    const startOf = (index: number): bigint => this.first + BigInt(index) * BigInt(this.size);
    return Array.from({ length }, (_, index) => new Range(this.family, startOf(index), this.prefix));
  }

  /** False for text that is not an address of this family. */
  has(address: string): boolean {
    const other = Range.parseAddress(address, this.family);
    return other !== undefined && this.contains(other);
  }

  equals(other: Range): boolean {
    return this.family === other.family && this.first === other.first && this.prefix === other.prefix;
  }

  contains(other: Range): boolean {
    return this.family === other.family && this.prefix <= other.prefix && this.equals(other.withPrefix(this.prefix));
  }

  overlaps(other: Range): boolean {
    return this.contains(other) || other.contains(this);
  }

  toString(): string {
    return `${this.at(0)}/${this.prefix}`;
  }

  private format(address: bigint): string {
    const bits = BITS[this.family];
    const hex = BigInt.asUintN(bits, address).toString(16);
    return ipaddr.fromByteArray([...Buffer.from(hex.padStart(bits / 4, '0'), 'hex')]).toString();
  }
}

export function familyOf(addressOrRange: string): IpFamily {
  return addressOrRange.includes(':') ? 6 : 4;
}
