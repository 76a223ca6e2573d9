import { groupBy } from './group-by.js';
import { fold, idKey, nameKey, type Student } from './student.js';

export interface Match {
  student: Student;
  /** A name is weak evidence, because two people can have the same name. */
  isByName: boolean;
}

/**
 * Returns a function that finds a student on the roster: by id, by another id column, by email address, and last by
 * name. A name never overrules an id, and a tie between two students is no match.
 */
export function rosterIndex(roster: Student[]): (signed: Student) => Match | undefined {
  const byExactId = groupBy(roster, ({ id }) => [id]);
  const byId = groupBy(roster, ({ id }) => [idKey(id)]);
  const byOtherId = groupBy(roster, ({ otherIds = [] }) => otherIds.map(idKey));
  const byEmail = groupBy(roster, ({ email = '' }) => [fold(email), fold(email).split('@')[0] ?? '']);
  const byName = groupBy(roster, ({ name }) => [nameKey(name)]);
  const only = (found: Student[] = []): Student | undefined => (found.length === 1 ? found[0] : undefined);

  return (signed) => {
    const found =
      byExactId.get(signed.id) ??
      byId.get(idKey(signed.id)) ??
      byOtherId.get(idKey(signed.id)) ??
      byEmail.get(fold(signed.id)) ??
      byEmail.get(fold(signed.email ?? ''));
    const listed = only(found);
    if (found) return listed && { student: listed, isByName: listed.id === listed.name && signed.id !== listed.id };

    const sameName = only(byName.get(nameKey(signed.name)));
    const student =
      only(byName.get(nameKey(signed.id))) ?? (sameName && !hasIdLike(sameName, signed.id) ? sameName : undefined);
    return student && { student, isByName: true };
  };
}

/** Whether the roster gives this student an id of the same kind, which would have matched if this were the same person. */
function hasIdLike({ id, name, email }: Student, signedId: string): boolean {
  return signedId.includes('@') && email !== undefined ? true : id !== name && id !== email;
}
