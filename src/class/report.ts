import type { HandedIn } from './handed-in.js';
import { type Help, type Mark, marksOf } from './marks.js';
import type { StudentResult } from './result.js';
import { findOnRoster, nameOf, plainId, type Student } from './student.js';

export interface Row extends Student, Help {
  isOnRoster: boolean;
  hasHandedIn: boolean;
  /** By the student, with whatever help short of `fix`. */
  repaired: number;
  minutes: number;
  /** The exercise at which the student stands with a fault in the lab. */
  stuckAt?: string;
  marks: Mark[];
}

export interface Report {
  course: StudentResult['course'];
  /** Only the teacher's own grading cannot have been forged. */
  gradedBy: 'students' | 'teacher';
  students: Row[];
  remarks: string[];
}

/** One row for each student on the roster, in its order, then one for each other person who handed something in. */
export function mergeResults(
  roster: Student[] | undefined,
  handedIn: HandedIn[],
  gradedBy: Report['gradedBy'],
): Report {
  const remarks: string[] = [];
  const course = courseOf(handedIn.map(({ result }) => result));
  const strangers: Student[] = [];
  const chosen = new Map<Student, HandedIn>();
  for (const one of handedIn.toSorted((a, b) => Date.parse(b.result.written) - Date.parse(a.result.written))) {
    const { student: signed, course: taken } = one.result;
    if (taken.id !== course.id) {
      remarks.push(`${one.file} is left out: it is for another course, "${taken.title}".`);
      continue;
    }
    const known = findOnRoster(roster ?? [], signed) ?? strangers.find(({ id }) => plainId(id) === plainId(signed.id));
    const student = known ?? signed;
    if (!known) strangers.push(student);
    const later = chosen.get(student);
    if (later) remarks.push(`${one.file} is left out: ${later.file} is a later result of ${nameOf(student)}.`);
    else chosen.set(student, one);
  }
  const rowOf =
    (isOnRoster: boolean) =>
    (student: Student): Row =>
      row(student, isOnRoster, chosen.get(student)?.result, course);
  const others = strangers.toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }));
  return { course, gradedBy, students: [...(roster ?? []).map(rowOf(true)), ...others.map(rowOf(!roster))], remarks };
}

/** The course that most results are of, with every exercise that any of them knows. */
function courseOf(results: StudentResult[]): Report['course'] {
  const share = ({ course }: StudentResult): number => results.filter((other) => other.course.id === course.id).length;
  const { id = '', title = 'No results' } = results.toSorted((a, b) => share(b) - share(a))[0]?.course ?? {};
  const exercises = results.filter(({ course }) => course.id === id).flatMap(({ course }) => course.exercises);
  return { id, title, exercises: [...new Map(exercises.map((exercise) => [exercise.id, exercise])).values()] };
}

function row(
  student: Student,
  isOnRoster: boolean,
  result: StudentResult | undefined,
  { exercises }: Report['course'],
): Row {
  const marks = marksOf(result, exercises);
  const sum = (key: keyof Help | 'minutes'): number => marks.reduce((total, mark) => total + (mark[key] ?? 0), 0);
  return {
    ...student,
    name: student.name || (result?.student.name ?? ''),
    isOnRoster,
    hasHandedIn: result !== undefined,
    repaired: marks.filter(({ state }) => state === 'repaired').length,
    minutes: sum('minutes'),
    hints: sum('hints'),
    diagnoses: sum('diagnoses'),
    fixes: sum('fixes'),
    stuckAt: result?.attempts.findLast(({ outcome }) => outcome === 'open')?.exercise,
    marks,
  };
}
