// A student takes a course on their own computer.

import { Lab } from '../../cluster/lab/lab.js';
import { existingLabNames, labExists, withLabLock } from '../../cluster/lab/state.js';
import { stopsNodes } from '../../teaching/assignment.js';
import { assignmentsOf, type Course, type Lesson, labOf, lessonNamed } from '../../teaching/class/course.js';
import type { Briefing } from '../../teaching/class/lesson-text.js';
import { isMarkedForCourse, markForCourse } from '../../teaching/class/own-work.js';
import { type ClassRecord, changeRecord, currentAttempt } from '../../teaching/class/record.js';
import type { Attempt } from '../../teaching/class/result.js';
import { openRecordOf } from '../../teaching/class/tally.js';
import { readExercise } from '../../teaching/scenarios/exercise.js';
import { badInput } from '../../util/errors.js';
import { bringUp } from './bring-up.js';
import { defaultLabFiles } from './choose-source.js';
import type { Context } from './context.js';
import {
  type CourseProgress,
  type Enrolment,
  enrol,
  lessonsAhead,
  planEnrolment,
  readCourseProgress,
} from './course-progress.js';
import { briefingOn, gradeLab, type Outcome } from './exercise.js';
import {
  assignLesson,
  brief,
  HEALTHY,
  healthySince,
  keepingWork,
  makeHealthy,
  markSkipped,
  setCurrentLesson,
} from './lesson.js';
import { decideNewLab, decideTarget, openOrCreate, type UpRequest } from './up.js';
import { changingLab, logged } from './with-lab.js';

export interface OpenLesson {
  lab: Lab;
  course: Course;
  lesson: Lesson;
  stage?: Attempt['outcome'];
  briefing: Briefing;
  /** Empty unless the lab has a fault or a task. */
  posts: string[];
}

/** Returns undefined if the course is finished. */
export async function startCourse(
  options: Enrolment & { exercise?: string },
  request: UpRequest,
  context: Context,
): Promise<OpenLesson | undefined> {
  const planned = await planEnrolment(options);
  const { course } = planned;
  const chosen = options.exercise === undefined ? undefined : requireLesson(course, options.exercise);
  const lesson = chosen ?? currentLesson(planned) ?? nextLesson(planned);
  // The record must change only after the last question. Without a lab there is no question, so the student is
  // enrolled now, and stays enrolled if the first boot fails.
  const isEnrolled = !lesson || (await existingLabNames()).length === 0;
  if (isEnrolled) await enrol(planned, options, context.progress);
  if (!lesson) return undefined;

  return inLessonLab(planned, lesson, request, context, async (lab) => {
    const isResumed = !chosen && (await resumeOpenFault(lab, planned, context));
    // A student who only returns to a finished task keeps their solution.
    const isFinished = !chosen && currentAttempt(planned.record)?.ended !== undefined;
    const next = isFinished ? [] : await assignmentsOf(course, lesson);
    if (!isResumed) await makeHealthy(lab, keepingWork(context), context, { next });
    const enrolled = isEnrolled ? planned : await enrol(planned, options, context.progress);
    if (isResumed) return enrolled.record;
    const record = await setCurrentLesson(enrolled.record, lesson, lab);
    const outcome = currentAttempt(record)?.outcome;
    // The lab no longer has the fault of an open exercise. An exercise that is chosen again gets its fault immediately.
    const needsFault = chosen ? outcome !== 'reading' : outcome === 'open';
    return needsFault ? assignLesson(lab, { record, course }, lesson, context) : record;
  });
}

/** Gives the fault or the task, or grades the student's work and opens the next lesson. `onRepaired` is called before any question. */
export async function continueCourse(
  { skip, onRepaired }: { skip?: boolean; onRepaired?(outcome: Outcome): void },
  request: UpRequest,
  context: Context,
): Promise<{ open?: OpenLesson; debriefs?: string[]; notPassed?: Outcome & { exercise: string } }> {
  const own = await readCourseProgress();
  const [lesson, attempt] = [currentLesson(own), skip ? undefined : currentAttempt(own.record)];
  const open = (wanted: Lesson, work: (lab: Lab) => Promise<ClassRecord>): Promise<OpenLesson> =>
    inLessonLab(own, wanted, request, context, async (lab) => {
      const isChecked = attempt?.outcome === 'open' && attempt.lab === lab.name;
      await makeHealthy(lab, keepingWork(context), context, {
        next: await assignmentsOf(own.course, wanted),
        isChecked,
      });
      return work(lab);
    });
  if (lesson && attempt?.outcome === 'reading')
    return { open: await open(lesson, (lab) => assignLesson(lab, own, lesson, context)) };

  let debriefs: string[] = [];
  if (attempt?.outcome === 'open') {
    const outcome = await gradeOpenFault(attempt.lab, context);
    if (outcome.verdict !== 'repaired') return { notPassed: { ...outcome, exercise: attempt.exercise } };
    debriefs = outcome.debriefs;
    onRepaired?.(outcome);
  }
  const next = nextLesson(own);
  if (!next && skip) await changeRecord(own.record.key, (record) => markSkipped(currentAttempt(record)));
  return { debriefs, open: next && (await open(next, (lab) => setCurrentLesson(own.record, next, lab))) };
}

export async function resetLesson(request: UpRequest, context: Context): Promise<OpenLesson> {
  const own = await readCourseProgress();
  const lesson = currentLesson(own);
  if (!lesson) throw badInput('No exercise is open.', 'Run `lab class start` to open one.');
  return inLessonLab(own, lesson, request, context, async (lab) => {
    await makeHealthy(lab, keepingWork(context, true), context, { mustRestore: true });
    return currentAttempt(own.record)?.broken ? assignLesson(lab, own, lesson, context) : own.record;
  });
}

function requireLesson(course: Course, wanted: string): Lesson {
  const lesson = lessonNamed(course, wanted);
  if (lesson) return lesson;
  throw badInput(`The course has no exercise "${wanted}".`, 'Run `lab class status` to list the exercises.');
}

function currentLesson({ record, course }: CourseProgress): Lesson | undefined {
  return course.exercises.find(({ id }) => id === record.current);
}

function nextLesson({ record, course }: CourseProgress): Lesson | undefined {
  return lessonsAhead(course, record)[0];
}

function gradeOpenFault(name: string, context: Context): Promise<Outcome> {
  const gone = badInput(`The exercise is no longer in ${name}.`, 'Run `lab class start` to open it again.');
  if (!labExists(name)) throw gone;
  return changingLab({ lab: name }, context, async (lab) => {
    if (!(await openRecordOf(lab))) throw gone;
    return gradeLab(lab, context);
  });
}

/** Does the work in the lesson's lab. The lab is created if it does not exist. */
async function inLessonLab(
  own: CourseProgress,
  lesson: Lesson,
  asked: UpRequest,
  context: Context,
  work: (lab: Lab) => Promise<ClassRecord>,
): Promise<OpenLesson> {
  const request = { ...asked, lab: labOf(own.course, lesson) ?? (await chooseLab(own, asked, context)) };
  const target = await decideTarget(request, context.progress);
  await askToUseLab(target.name, context);
  await stopOtherLab(own, target.name, context);
  return withLabLock(target.name, context.progress, async () => {
    const lab = await openOrCreate(target, request, context);
    await markForCourse(lab);
    const stage = currentAttempt(await logged(lab, context, () => work(lab)))?.outcome;
    const [briefing, faults] = await Promise.all([brief(lab, lesson), briefingOn(lab)]);
    return {
      lab,
      course: own.course,
      lesson,
      stage,
      briefing,
      posts: faults?.isRepaired === false ? faults.posts : [],
    };
  });
}

/** For a lesson that names no lab: the lab used so far, or a default lab that exists, or one that is available. */
async function chooseLab(
  { record, course }: CourseProgress,
  request: UpRequest,
  { progress }: Context,
): Promise<string> {
  const withoutLab = course.exercises.filter((one) => !labOf(course, one)).map(({ id }) => id);
  const used = record.result.attempts.findLast(({ exercise }) => withoutLab.includes(exercise))?.lab;
  const defaults = await defaultLabFiles();
  const known = used ?? defaults.map(({ name }) => name).find(labExists);
  return known ?? (await decideNewLab(defaults, request, { ...progress, say: () => {} })).file.name;
}

/** A course breaks and restores its lab, so it uses a lab that the student created only if they agree. */
async function askToUseLab(name: string, context: Context): Promise<void> {
  if (!labExists(name)) return;
  const lab = await Lab.open(name, context);
  if (healthySince(lab) || (await isMarkedForCourse(lab))) return;
  await context.consent(
    `This uses your lab ${name} for the course, which breaks it on purpose and restores it between exercises. The lab is first saved as the snapshot "${HEALTHY}".`,
  );
}

/** A laptop has enough memory for one lab at a time. */
async function stopOtherLab({ record }: CourseProgress, name: string, context: Context): Promise<void> {
  const earlier = currentAttempt(record)?.lab;
  if (earlier === undefined || earlier === name || !labExists(earlier)) return;
  await withLabLock(earlier, context.progress, async () => {
    const lab = await Lab.open(earlier, context);
    if (await lab.isRunning()) await lab.provider.halt(lab.machines, context.progress);
  });
}

/** If the exercise's fault is still in the lab, starts the lab as it is and returns true. */
async function resumeOpenFault(lab: Lab, { record }: CourseProgress, { progress }: Context): Promise<boolean> {
  if (currentAttempt(record)?.outcome !== 'open' || (await openRecordOf(lab))?.key !== record.key) return false;
  // A node that is off may be the fault itself.
  const mayBeOff = (await readExercise(lab))?.faults.some(stopsNodes);
  const running = Object.values(await lab.status()).map((state) => state === 'running');
  if (mayBeOff ? !running.includes(true) : running.includes(false)) await bringUp(lab, progress);
  return true;
}
