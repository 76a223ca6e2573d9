// A student's way through a course, on their own computer.

import { Lab } from '../../cluster/lab/lab.js';
import { labExists, withLabLock } from '../../cluster/lab/state.js';
import { type Course, findCourse, type Lesson, labOf, parseCourse } from '../../teaching/class/course.js';
import { isMarkedForCourse } from '../../teaching/class/own-work.js';
import {
  allRecords,
  archiveRecord,
  type ClassRecord,
  changeRecord,
  currentAttempt,
  latestOwnRecord,
  newRecord,
  OWN,
  readRecord,
  writeRecord,
} from '../../teaching/class/record.js';
import { isSameCourse } from '../../teaching/class/same-course.js';
import { idKey } from '../../teaching/class/student.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import type { Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { bringUp } from './bring-up.js';
import { defaultLabFiles } from './choose-source.js';
import { applyLessonFault, HEALTHY, healthySince, keepingWork, makeHealthy, markSkipped } from './lesson.js';
import { decideNewLab, type UpRequest } from './up.js';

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

/** Where the student would stand after `enrol`. It changes nothing. */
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
  // --over is also the way out of a damaged record, so it must not need to read it.
  const earlier = over && student !== undefined ? undefined : await readRecord(key);
  const id = (student ?? earlier?.result.student.id ?? '').trim();
  if (!id)
    throw badInput('A course needs to know who takes it.', 'Add --student with your id, as your teacher has it.');
  if (!/^\P{Cc}{1,200}$/u.test(`${id}${name ?? ''}`)) throw badInput('An id and a name are one short line each.');
  const record = newRecord(key, course, { id, name: name?.trim() ?? '' });
  if (!earlier || over) return record;

  const { student: known, attempts } = earlier.result;
  if (idKey(known.id) !== idKey(id) && attempts.length > 0) {
    throw badInput(`${known.id} has begun this course here.`, `To start again as ${id}, add --over.`);
  }
  // The teacher may have corrected the course since. An exercise that it no longer has keeps its attempt.
  const current = course.exercises.some((lesson) => lesson.id === earlier.current) ? earlier.current : undefined;
  Object.assign(record, { current, excused: earlier.excused });
  Object.assign(record.result, { attempts, student: { id, name: name?.trim() ?? known.name } });
  return record;
}

/** A course that is downloaded again, as `course (1).yaml`, continues the progress that was made with `course.yaml`. */
async function withKnownId(course: Course): Promise<Course> {
  const begun = (await allRecords()).filter(({ key }) => key.startsWith(OWN)).map(({ result }) => result.course);
  if (course.hasOwnId || begun.some(({ id }) => id === course.id)) return course;
  return { ...course, id: begun.find((other) => isSameCourse(other, course))?.id ?? course.id };
}

function courseOfRecord({ course, result }: ClassRecord): Course {
  return { ...parseCourse(course), id: result.course.id };
}

export async function readCourseProgress(): Promise<CourseProgress> {
  const record = await latestOwnRecord();
  if (!record) throw badInput('No course has been started.', '`lab class start --student YOUR-ID` starts one.');
  return { record, course: courseOfRecord(record) };
}

export function currentLesson({ record, course }: CourseProgress): Lesson | undefined {
  return course.exercises.find(({ id }) => id === record.current);
}

/** The one after that at hand, or the first that has not been begun. */
export function nextLesson({ record, course }: CourseProgress): Lesson | undefined {
  const index = course.exercises.findIndex(({ id }) => id === record.current);
  if (index >= 0) return course.exercises[index + 1];
  return course.exercises.find(({ id }) => !record.result.attempts.some(({ exercise }) => exercise === id));
}

/** Where the course names no lab: the one that it has used so far, else a usual one that exists, else one that can be had. */
export async function labForLesson(
  { record, course }: CourseProgress,
  lesson: Lesson,
  request: UpRequest,
  progress: Progress,
): Promise<string> {
  const named = labOf(course, lesson);
  if (named) return named;
  const free = course.exercises.filter((one) => !labOf(course, one)).map(({ id }) => id);
  const used = record.result.attempts.findLast(({ exercise }) => free.includes(exercise))?.lab;
  const usual = await defaultLabFiles();
  return (
    used ??
    usual.map(({ name }) => name).find(labExists) ??
    (await decideNewLab(usual, request, { ...progress, say: () => {} })).file.name
  );
}

/** A course breaks and restores its lab, so it takes over a lab that the student made only if they agree. */
export async function askToAdopt(name: string, consent: Consent): Promise<void> {
  if (!labExists(name)) return;
  const lab = await Lab.open(name);
  if (healthySince(lab) || (await isMarkedForCourse(lab))) return;
  await consent(
    `This uses your lab ${name} for the course, which breaks it on purpose and restores it between exercises. The lab is first saved as the snapshot "${HEALTHY}".`,
  );
}

/** A laptop has room for one lab at a time. */
export async function haltOtherLab({ record }: CourseProgress, name: string, progress: Progress): Promise<void> {
  const earlier = currentAttempt(record)?.lab;
  if (earlier === undefined || earlier === name || !labExists(earlier)) return;
  await withLabLock(earlier, progress, async () => {
    const lab = await Lab.open(earlier);
    if (await lab.isRunning()) await lab.provider.halt(lab.machines, progress);
  });
}

/** If the exercise's fault is still in the lab, boots the lab as it was left, and says so. */
export async function resumeOpenFault(lab: Lab, { record }: CourseProgress, progress: Progress): Promise<boolean> {
  if (currentAttempt(record)?.outcome !== 'open' || (await openRecordOf(lab))?.key !== record.key) return false;
  if (!Object.values(await lab.status()).every((state) => state === 'running')) await bringUp(lab, progress);
  return true;
}

export async function resetLesson(
  lab: Lab,
  { record, course }: CourseProgress,
  lesson: Lesson,
  consent: Consent,
  progress: Progress,
): Promise<ClassRecord> {
  await makeHealthy(lab, keepingWork(consent, progress, true), progress, true);
  return currentAttempt(record)?.broken ? applyLessonFault(lab, record, course, lesson, consent, progress) : record;
}

export function skipLesson({ record }: CourseProgress): Promise<ClassRecord> {
  return changeRecord(record.key, (latest) => {
    const attempt = currentAttempt(latest);
    if (attempt) markSkipped(attempt);
  });
}
