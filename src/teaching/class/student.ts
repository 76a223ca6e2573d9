export interface Student {
  id: string;
  name: string;
  email?: string;
  /** From the roster's other columns, such as a user name. */
  otherIds?: string[];
}

/** Removes differences in letter case, accents and spacing. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** A spreadsheet drops a number's leading zeros, or adds decimals. */
export function plainId(id: string): string {
  return fold(id).replace(/^0*(\d+)(\.0+)?$/, '$1');
}

/** Equal for two spellings of one id. Brightspace writes # before every id. */
export function idKey(id: string): string {
  return plainId(id.replace(/^\s*#/, ''));
}

/** Equal for "Doe, Jo" and "jo doe". */
export function nameKey(name: string): string {
  return (fold(name).match(/[\p{L}\p{N}]+/gu) ?? []).sort().join(' ');
}

export function nameOf({ id, name }: Student): string {
  return name || id;
}
