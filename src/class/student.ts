export interface Student {
  id: string;
  name: string;
  email?: string;
}

/** Without letter case, accents and spacing, in which people and spreadsheets differ. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** A spreadsheet drops a number's leading zeros, or adds decimals. */
export function plainId(id: string): string {
  return fold(id).replace(/^0*(\d+)(\.0+)?$/, '$1');
}

/** Who on the roster handed this in: by id, else by mail address, else by name. A guess between two is never made. */
export function findOnRoster(roster: Student[], { id, name }: Student): Student | undefined {
  const words = (text: string): string => (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).sort().join(' ');
  const tests: ((listed: Student) => boolean)[] = [
    (listed) => listed.id === id,
    (listed) => plainId(listed.id) === plainId(id),
    ({ email }) => email !== undefined && [fold(email), fold(email).split('@')[0]].includes(fold(id)),
    (listed) => words(listed.name) !== '' && [words(name), words(id)].includes(words(listed.name)),
  ];
  const matches = tests.map((test) => roster.filter(test)).find((found) => found.length > 0);
  return matches?.length === 1 ? matches[0] : undefined;
}

export function nameOf({ id, name }: Student): string {
  return name || id;
}
