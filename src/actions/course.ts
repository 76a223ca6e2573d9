// A student's way through a course, on their own computer.
import { type Course, findCourse, type Lesson, labOf, parseCourse } from '../class/course.js';
import {
  allRecords,
  type ClassRecord,
  changeRecord,
  currentAttempt,
  newRecord,
  OWN,
  readRecord,
  setRecordAside,
  writeRecord,
} from '../class/record.js';
import { plainId } from '../class/student.js';
import { openRecordOf } from '../class/tally.js';
import { Lab } from '../lab/lab.js';
import { labExists } from '../lab/state.js';
import { badInput } from '../support/errors.js';
import type { Progress } from '../support/progress.js';
import { bringUp } from './bring-up.js';
import { defaultLabFiles } from './choose-source.js';
import { giveUp, makeHealthy, setFault, turnTo } from './lesson.js';
import { decideNewLab, type UpRequest } from './up.js';

export interface Standing {
  record: ClassRecord;
  course: Course;
}

export interface Enrolment {
  course?: string;
  student?: string;
  name?: string;
  over?: boolean;
}

export async function enrol({ course: wanted, student, name, over }: Enrolment, progress: Progress): Promise<Standing> {
  const latest = wanted === undefined ? await latestOwnRecord() : undefined;
  const course = latest ? parseCourse(latest.course) : await findCourse(wanted);
  const key = `${OWN}${course.id}`;
  const earlier = await readRecord(key);
  const id = (student ?? earlier?.result.student.id ?? '').trim();
  if (!id)
    throw badInput('A course needs to know who takes it.', 'Add --student with your id, as your teacher has it.');
  if (!/^\P{Cc}{1,200}$/u.test(`${id}${name ?? ''}`)) throw badInput('An id and a name are one short line each.');
  const record = newRecord(key, course, { id, name: name?.trim() ?? '' });
  if (earlier && over) progress.say(`The earlier progress is kept in ${await setRecordAside(key)}.`);
  else if (earlier) {
    const { student: known, attempts } = earlier.result;
    if (plainId(known.id) !== plainId(id) && attempts.length > 0) {
      throw badInput(`${known.id} has begun this course here.`, `To begin anew as ${id}, add --over.`);
    }
    // The teacher may have corrected the course since. An exercise that it no longer has keeps its attempt.
    const current = course.exercises.some((lesson) => lesson.id === earlier.current) ? earlier.current : undefined;
    Object.assign(record, { current, excused: earlier.excused });
    Object.assign(record.result, { attempts, student: { id, name: name?.trim() ?? known.name } });
  }
  await writeRecord(record);
  return { record, course };
}

export async function ownStanding(): Promise<Standing> {
  const record = await latestOwnRecord();
  if (!record) throw badInput('No course has been started.', '`lab class start --student YOUR-ID` starts one.');
  return { record, course: parseCourse(record.course) };
}

async function latestOwnRecord(): Promise<ClassRecord | undefined> {
  return (await allRecords()).find(({ key }) => key.startsWith(OWN));
}

export function lessonAtHand({ record, course }: Standing): Lesson | undefined {
  return course.exercises.find(({ id }) => id === record.current);
}

/** The one after that at hand, or the first that has not been begun. */
export function nextLesson({ record, course }: Standing): Lesson | undefined {
  const index = course.exercises.findIndex(({ id }) => id === record.current);
  if (index >= 0) return course.exercises[index + 1];
  return course.exercises.find(({ id }) => !record.result.attempts.some(({ exercise }) => exercise === id));
}

/** Where the course names no lab: the one that it has used so far, else a usual one that exists, else one that can be had. */
export async function labForLesson(
  { record, course }: Standing,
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

/** A laptop has room for one lab at a time. */
export async function haltOtherLab({ record }: Standing, name: string, progress: Progress): Promise<void> {
  const earlier = currentAttempt(record)?.lab;
  if (earlier === undefined || earlier === name || !labExists(earlier)) return;
  const lab = await Lab.open(earlier);
  if (await lab.isRunning()) await lab.provider.halt(lab.machines, progress);
}

export async function openLesson(
  lab: Lab,
  { record }: Standing,
  lesson: Lesson,
  progress: Progress,
): Promise<ClassRecord> {
  await makeHealthy(lab, progress);
  return turnTo(record, lesson, lab);
}

/** Boots the lab as it was left. Where the fault has gone with the lab, it is made anew. */
export async function resumeLesson(
  lab: Lab,
  standing: Standing,
  lesson: Lesson,
  progress: Progress,
): Promise<ClassRecord> {
  const { record, course } = standing;
  if (await openRecordOf(lab)) {
    if (!Object.values(await lab.status()).every((state) => state === 'running')) await bringUp(lab, progress);
    return record;
  }
  const opened = await openLesson(lab, standing, lesson, progress);
  return currentAttempt(opened)?.outcome === 'open' ? setFault(lab, opened, course, lesson, progress) : opened;
}

export async function resetLesson(
  lab: Lab,
  { record, course }: Standing,
  lesson: Lesson,
  progress: Progress,
): Promise<ClassRecord> {
  await makeHealthy(lab, progress, true);
  return currentAttempt(record)?.broken ? setFault(lab, record, course, lesson, progress) : record;
}

export function skipLesson({ record }: Standing): Promise<ClassRecord> {
  return changeRecord(record.key, (latest) => {
    const attempt = currentAttempt(latest);
    if (attempt) giveUp(attempt);
  });
}
