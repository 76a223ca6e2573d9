import { groupBy } from './group-by.js';
import type { HandedIn } from './handed-in.js';
import { type Match, rosterIndex } from './roster-index.js';
import { idKey, nameKey, nameOf, type Student } from './student.js';

export interface Matched {
  /** The one result that counts for each student. */
  chosen: Map<Student, HandedIn>;
  /** Students who handed in a result and are not on the roster. */
  others: Student[];
  remarks: string[];
}

/** Matches each result to a student. If a match is not certain, it adds a remark and does not guess. */
export function matchResults(roster: Student[] | undefined, handedIn: HandedIn[]): Matched {
  const find = rosterIndex(roster ?? []);
  const byName = groupBy(roster ?? [], ({ name }) => [nameKey(name)]);
  const latestFirst = handedIn
    .map((one) => ({ one, signed: one.result.student, match: find(one.result.student) }))
    .sort((a, b) => Date.parse(b.one.result.written) - Date.parse(a.one.result.written));
  const claims = groupBy(latestFirst, ({ match }) => [match?.student.id ?? '']);
  const ambiguous = new Set(
    [...claims].filter(([, all]) => new Set(all.map(({ signed }) => idKey(signed.id))).size > 1).map(([id]) => id),
  );
  const isSure = ({ student, isByName }: Match): boolean => !isByName || !ambiguous.has(student.id);

  const [chosen, others, remarks] = [new Map<Student, HandedIn>(), new Map<string, Student>(), [] as string[]];
  for (const { one, signed, match } of latestFirst) {
    const listed = match && isSure(match) ? match.student : undefined;
    const [sameName] = byName.get(nameKey(signed.name)) ?? [];
    if (listed?.name && sameName && nameKey(listed.name) !== nameKey(signed.name)) {
      remarks.push(
        `${one.file} is ignored: it has the id of ${listed.name} (${listed.id}) and the name of ${sameName.name} (${sameName.id}). Correct it in the file.`,
      );
      continue;
    }
    const student = listed ?? others.get(idKey(signed.id)) ?? signed;
    if (!listed) others.set(idKey(signed.id), student);
    const later = chosen.get(student);
    if (later) {
      remarks.push(`${one.file} is ignored: ${later.file} is a later result of ${nameOf(student)}.`);
      continue;
    }
    chosen.set(student, one);
    const similar = match?.student ?? sameName;
    if (listed && match?.isByName)
      remarks.push(`${one.file} (${signed.id}) is matched to ${listed.name} by name only.`);
    else if (!listed && similar) {
      remarks.push(
        `${one.file} has the name of ${similar.name} (${similar.id}), but the id ${signed.id}, so it has its own row. If they are the same person, correct the id in the file.`,
      );
    }
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  return { chosen, others: [...others.values()].sort((a, b) => compare(a.id, b.id)), remarks };
}
