import type { Lab } from '../../../cluster/lab/lab.js';
import { existingLabNames, labExists, withLabLock } from '../../../cluster/lab/state.js';
import { type Lesson, lessonNamed } from '../../../teaching/class/course.js';
import { markForCourse } from '../../../teaching/class/own-work.js';
import { type ClassRecord, currentAttempt } from '../../../teaching/class/record.js';
import { openRecordOf } from '../../../teaching/class/tally.js';
import type { Consent } from '../../../util/consent.js';
import { badInput } from '../../../util/errors.js';
import { indent, printable, table } from '../../../util/text.js';
import {
  askToAdopt,
  type CourseProgress,
  currentLesson,
  enrol,
  haltOtherLab,
  labForLesson,
  nextLesson,
  planEnrolment,
  readCourseProgress,
  resetLesson,
  resumeOpenFault,
  skipLesson,
} from '../../actions/course.js';
import { briefingOn, gradeLab } from '../../actions/exercise.js';
import { applyLessonFault, brief, keepingWork, makeHealthy, setCurrentLesson } from '../../actions/lesson.js';
import { decideTarget, openOrCreate } from '../../actions/up.js';
import { consentFrom } from '../consent.js';
import { type Arguments, choicesInVariables } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { checksResult } from '../show-checks.js';
import { lessonHeading, showBriefing, showPosts } from '../show-lesson.js';
import { changingLab, logged } from '../with-lab.js';

type Work = (lab: Lab, reporter: Reporter) => Promise<ClassRecord>;

const FINISHED: Result = {
  json: { ok: true, finished: true },
  text: 'That was the last exercise. `lab class hand-in` writes the file for your teacher.',
};

export async function start(args: Arguments): Promise<Result> {
  const planned = await planEnrolment(args);
  const isChosen = args.exercise !== undefined;
  const lesson =
    args.exercise === undefined
      ? (currentLesson(planned) ?? nextLesson(planned))
      : requireLesson(planned, args.exercise);
  // The record changes only after any question. With no lab there is none, and the student stays enrolled even if
  // the first boot fails.
  const isEnrolled = !lesson || (await existingLabNames()).length === 0;
  if (isEnrolled) await enrol(planned, args, new Reporter());
  if (!lesson) return FINISHED;

  const consent = consentFrom(args);
  return inLab(planned, lesson, args, consent, async (lab, reporter) => {
    const isResumed = !isChosen && (await resumeOpenFault(lab, planned, reporter));
    if (!isResumed) await makeHealthy(lab, keepingWork(consent, reporter), reporter);
    const { record, course } = isEnrolled ? planned : await enrol(planned, args, reporter);
    if (isResumed) return record;
    const turned = await setCurrentLesson(record, lesson, lab);
    const outcome = currentAttempt(turned)?.outcome;
    // An open exercise has lost its fault with the lab. One that is chosen again gets its fault at once.
    const needsFault = isChosen ? outcome !== 'reading' : outcome === 'open';
    return needsFault ? applyLessonFault(lab, turned, course, lesson, consent, reporter) : turned;
  });
}

export async function next(args: Arguments): Promise<Result> {
  const standing = await readCourseProgress();
  const { record, course } = standing;
  const [lesson, attempt] = [currentLesson(standing), currentAttempt(record)];
  if (args.skip || !attempt) return goOn(standing, args, []);
  if (lesson && attempt.outcome === 'reading') {
    const consent = consentFrom(args);
    return inLab(standing, lesson, args, consent, async (lab, reporter) => {
      await makeHealthy(lab, keepingWork(consent, reporter), reporter);
      return applyLessonFault(lab, record, course, lesson, consent, reporter);
    });
  }
  if (attempt.outcome !== 'open') return goOn(standing, args, []);

  const { verdict, checks, debriefs } = await gradeOpen(attempt.lab);
  if (verdict === 'repaired') return goOn(standing, args, debriefs);
  const { exitCode, json, text } = checksResult(checks);
  const advice =
    verdict === 'unknown'
      ? 'The result is unknown: some checks could not be made, so nothing was recorded. Run `lab class next` again.'
      : 'Not repaired yet. `lab hint` helps, and `lab class next --skip` goes on without it.';
  return {
    exitCode,
    json: { ...json, verdict, exercise: attempt.exercise, stage: 'open' },
    text: `${text}\n\n${advice}`,
  };
}

async function goOn(standing: CourseProgress, args: Arguments, debriefs: string[]): Promise<Result> {
  let unsaid = debriefs.length > 0 ? ['\nRepaired.', ...debriefs.map(printable)] : [];
  // The grade is recorded whatever the answer, so the student sees the debrief before a question.
  const consent: Consent = (loss) => {
    if (!args.yes && unsaid.length > 0) {
      new Reporter().say(`${unsaid.join('\n\n')}\n`);
      unsaid = [];
    }
    return consentFrom(args)(loss);
  };
  const following = nextLesson(standing);
  if (!following && args.skip) await skipLesson(standing);
  const result = following
    ? await inLab(standing, following, args, consent, async (lab, reporter) => {
        await makeHealthy(lab, keepingWork(consent, reporter), reporter);
        return setCurrentLesson(standing.record, following, lab);
      })
    : FINISHED;
  return { json: { ...result.json, debriefs }, text: [...unsaid, result.text].join('\n\n') };
}

export async function reset(args: Arguments): Promise<Result> {
  const standing = await readCourseProgress();
  const lesson = currentLesson(standing);
  if (!lesson) throw badInput('No exercise is at hand.', '`lab class start` opens one.');
  const consent = consentFrom(args);
  return inLab(standing, lesson, args, consent, (lab, reporter) =>
    resetLesson(lab, standing, lesson, consent, reporter),
  );
}

function requireLesson({ course }: CourseProgress, wanted: string): Lesson {
  const lesson = lessonNamed(course, wanted);
  if (lesson) return lesson;
  throw badInput(`The course has no exercise "${wanted}".`, '`lab class status` lists them.');
}

function gradeOpen(name: string): ReturnType<typeof gradeLab> {
  const gone = badInput(`The fault is no longer in ${name}.`, '`lab class start` makes it again.');
  if (!labExists(name)) throw gone;
  return changingLab({ lab: name }, async (lab, reporter) => {
    if (!(await openRecordOf(lab))) throw gone;
    return gradeLab(lab, reporter);
  });
}

/** Does the work in the lesson's lab, which is made if need be, and shows the lesson as it then stands. */
async function inLab(
  standing: CourseProgress,
  lesson: Lesson,
  args: Arguments,
  consent: Consent,
  work: Work,
): Promise<Result> {
  const reporter = new Reporter();
  const asked = { images: args.image ?? [], machinesOnly: false, flags: args, defaults: choicesInVariables() };
  const request = { ...asked, lab: await labForLesson(standing, lesson, asked, reporter) };
  const target = await decideTarget(request, reporter);
  await askToAdopt(target.name, consent);
  await haltOtherLab(standing, target.name, reporter);
  return withLabLock(target.name, reporter, async () => {
    const lab = await openOrCreate(target, request, reporter, consent);
    await markForCourse(lab);
    const record = await logged(lab, reporter, () => work(lab, reporter));
    return lessonResult(lab, { ...standing, record }, lesson);
  });
}

async function lessonResult(lab: Lab, { record, course }: CourseProgress, lesson: Lesson): Promise<Result> {
  const [briefing, faults] = await Promise.all([brief(lab, lesson), briefingOn(lab)]);
  const posts = faults && !faults.isRepaired ? faults.posts : [];
  const stage = currentAttempt(record)?.outcome;
  const which = (await existingLabNames()).length > 1 ? ` --lab ${lab.name}` : '';
  const shell = [`lab ssh ${lab.plan.nodes[0].name}${which}`, 'a shell on a node'];
  const ways =
    posts.length > 0
      ? [
          shell,
          ['lab class next', 'have your repair judged, and go on'],
          [`lab hint${which}`, 'one of three hints; like `lab diagnose` and `lab fix`, it counts as help'],
          ['lab class reset', 'undo all that you have done to the lab'],
        ]
      : [
          shell,
          ['lab class next', stage === 'reading' ? 'when you are ready: break the lab' : 'go on; this one is over'],
        ];
  const body = posts.length > 0 ? showPosts(posts) : showBriefing(briefing);
  return {
    json: {
      ok: true,
      course: course.id,
      exercise: lesson.id,
      title: lesson.title,
      stage,
      lab: lab.name,
      ...briefing,
      posts,
    },
    text: printable(`\n${[lessonHeading(course, lesson), body, indent(table(ways), 2)].join('\n\n')}`),
  };
}
