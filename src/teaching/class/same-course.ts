import type { StudentResult } from './result.js';

type Outline = StudentResult['course'];

/** A course's id without what browsers and file managers add to the name of a copy: "course (1)", "course - Copy". */
export function courseStem({ id }: Outline): string {
  return id.replace(/(-(copy|kopie|kopia|copie|copia|\d{1,2}))+$/, '');
}

/** A course with no `id` is named after its file. So a copy has another id, and two courses can have the same one. */
export function isSameCourse(one: Outline, other: Outline): boolean {
  const ids = new Set(one.exercises.map(({ id }) => id));
  const shared = other.exercises.filter(({ id }) => ids.has(id)).length;
  if (one.id === other.id) return shared > 0 || one.title === other.title;
  const minLength = Math.min(one.exercises.length, other.exercises.length);
  return courseStem(one) === courseStem(other) && one.title === other.title && shared === minLength;
}
