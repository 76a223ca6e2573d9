// Reads and starts a student's record of a course.

import { type Course, findCourse, type Lesson, parseCourse } from '../../teaching/class/course.js';
import {
  allRecords,
  archiveRecord,
  type ClassRecord,
  latestOwnRecord,
  newRecord,
  OWN,
  readRecord,
  writeRecord,
} from '../../teaching/class/record.js';
import { isSameCourse } from '../../teaching/class/same-course.js';
import { idKey } from '../../teaching/class/student.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';

export interface CourseProgress {
  record: ClassRecord;
  course: Course;
}

export interface Enrolment {
  course?: string;
  student?: string;
  name?: string;
  over?: boolean;
}

/** The student's progress as it would be after `enrol`. It changes nothing. */
export async function planEnrolment(enrolment: Enrolment): Promise<CourseProgress> {
  const latest = enrolment.course === undefined ? await latestOwnRecord() : undefined;
  const course = latest ? courseOfRecord(latest) : await withKnownId(await findCourse(enrolment.course));
  return { course, record: await recordFor(course, enrolment) };
}

export async function enrol(
  { course, record }: CourseProgress,
  enrolment: Enrolment,
  progress: Progress,
): Promise<CourseProgress> {
  const written = await writeRecord(record.key, async () => {
    const latest = await recordFor(course, enrolment);
    const kept = enrolment.over && (await archiveRecord(record.key));
    if (kept) progress.say(`The earlier progress is kept in ${kept}.`);
    return latest;
  });
  return { course, record: written };
}

async function recordFor(course: Course, { student, name, over }: Enrolment): Promise<ClassRecord> {
  const key = `${OWN}${course.id}`;
  // --over also replaces a damaged record, so it must not read the record.
  const earlier = over && student !== undefined ? undefined : await readRecord(key);
  const id = (student ?? earlier?.result.student.id ?? '').trim();
  if (!id) throw badInput('The course needs your student id.', 'Add --student with your id from the class list.');
  if (!/^\P{Cc}{1,200}$/u.test(`${id}${name ?? ''}`))
    throw badInput('The id and the name must be on one line, and have at most 200 characters together.');
  const record = newRecord(key, course, { id, name: name?.trim() ?? '' });
  if (!earlier || over) return record;

  const { student: known, attempts } = earlier.result;
  if (idKey(known.id) !== idKey(id) && attempts.length > 0) {
    throw badInput(
      `${known.id} has already started this course on this computer.`,
      `To start again as ${id}, add --over.`,
    );
  }
  // The teacher may have changed the course. The attempt at a removed exercise is kept.
  const current = course.exercises.some((lesson) => lesson.id === earlier.current) ? earlier.current : undefined;
  Object.assign(record, { current, excused: earlier.excused });
  Object.assign(record.result, { attempts, student: { id, name: name?.trim() ?? known.name } });
  return record;
}

/** A course that is downloaded again, as `course (1).yaml`, continues the progress that was made with `course.yaml`. */
async function withKnownId(course: Course): Promise<Course> {
  const started = (await allRecords()).filter(({ key }) => key.startsWith(OWN)).map(({ result }) => result.course);
  if (course.hasOwnId || started.some(({ id }) => id === course.id)) return course;
  return { ...course, id: started.find((other) => isSameCourse(other, course))?.id ?? course.id };
}

function courseOfRecord({ course, result }: ClassRecord): Course {
  return { ...parseCourse(course), id: result.course.id };
}

/** The lessons after the current one, or those that have not been started. */
export function lessonsAhead({ exercises }: Course, record: ClassRecord | undefined): Lesson[] {
  const index = exercises.findIndex(({ id }) => id === record?.current);
  if (index >= 0) return exercises.slice(index + 1);
  return exercises.filter(({ id }) => !record?.result.attempts.some(({ exercise }) => exercise === id));
}

export async function readCourseProgress(): Promise<CourseProgress> {
  const record = await latestOwnRecord();
  if (!record) throw badInput('No course has been started.', 'Run `lab class start --student YOUR-ID` to start one.');
  return { record, course: courseOfRecord(record) };
}
