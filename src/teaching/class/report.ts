import { listOf } from '../../util/text.js';
import { groupBy } from './group-by.js';
import type { HandedIn } from './handed-in.js';
import { type Help, type Mark, marksOf } from './marks.js';
import { matchResults } from './match-results.js';
import type { StudentResult } from './result.js';
import { courseStem, isSameCourse } from './same-course.js';
import type { Student } from './student.js';

export interface Row extends Student, Help {
  isOnRoster: boolean;
  hasHandedIn: boolean;
  /** Repaired by the student, with any help except `fix`. */
  repaired: number;
  minutes: number;
  /** The exercise whose fault is still in the student's lab. */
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
  wanted?: Report['course'],
): Report {
  const reference = wanted ?? majorityCourse(handedIn.map(({ result }) => result.course));
  const isOfCourse = ({ result }: HandedIn): boolean => isSameCourse(reference, result.course);
  const { chosen, others, remarks } = matchResults(roster, handedIn.filter(isOfCourse));
  const counted = [...chosen.values()];
  const course = wanted ?? { ...reference, exercises: majorityExercises(counted.map(({ result }) => result.course)) };
  const rowOf =
    (isOnRoster: boolean) =>
    (student: Student): Row =>
      row(student, isOnRoster, chosen.get(student)?.result, course);
  return {
    course,
    gradedBy,
    students: [...(roster ?? []).map(rowOf(true)), ...others.map(rowOf(!roster))],
    remarks: [
      ...handedIn.filter((one) => !isOfCourse(one)).map(remarkOnOtherCourse),
      ...remarks,
      ...counted.flatMap((one) => remarkOnExtraExercises(one, course)),
    ],
  };
}

/** The course that most results are for, in the version that most of them have. */
function majorityCourse(courses: Report['course'][]): Report['course'] {
  const [family = []] = groupsOf(courses, courseStem);
  const plainFirst = family.toSorted((a, b) => a.id.length - b.id.length);
  const [versions = []] = groupsOf(plainFirst, ({ title, exercises }) => JSON.stringify([title, exercises]));
  return versions[0] ?? { id: '', title: 'No results', exercises: [] };
}

/** The exercises that more than half of the results list, so that one student's copy cannot change everyone's total. */
function majorityExercises(courses: Report['course'][]): Report['course']['exercises'] {
  const all = courses.flatMap(({ exercises }) => [...new Map(exercises.map((one) => [one.id, one])).values()]);
  const common = groupsOf(all, ({ id }) => id).filter((group) => group.length * 2 > courses.length);
  const firstOfEach = new Set(common.map(([first]) => first));
  return all.filter((exercise) => firstOfEach.has(exercise));
}

/** The largest group comes first. */
function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, (item) => [keyOf(item)]).values()].sort((a, b) => b.length - a.length);
}

function remarkOnOtherCourse({ file, result: { course } }: HandedIn): string {
  return `${file} is ignored: it is for another course, "${course.title}" (${course.id}).`;
}

function remarkOnExtraExercises({ file, result }: HandedIn, { exercises }: Report['course']): string[] {
  const extras = result.attempts.filter(({ exercise }) => !exercises.some(({ id }) => id === exercise));
  const described = listOf(extras.map(({ exercise, outcome }) => `${exercise} (${outcome})`));
  return described
    ? [`${file} also has ${described}, which this report's course does not have. It is not counted.`]
    : [];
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
    id: student.id,
    name: student.name || (result?.student.name ?? ''),
    email: student.email,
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
