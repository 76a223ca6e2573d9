import {
  enrol,
  haltOtherLab,
  labForLesson,
  lessonAtHand,
  nextLesson,
  openLesson,
  ownStanding,
  resetLesson,
  resumeLesson,
  type Standing,
  skipLesson,
} from '../../actions/course.js';
import { briefingOn, gradeLab } from '../../actions/exercise.js';
import { brief, makeHealthy, setFault } from '../../actions/lesson.js';
import { decideTarget, openOrCreate } from '../../actions/up.js';
import { allWell } from '../../checks/index.js';
import { type Lesson, lessonNamed } from '../../class/course.js';
import { type ClassRecord, currentAttempt } from '../../class/record.js';
import { openRecordOf } from '../../class/tally.js';
import type { Lab } from '../../lab/lab.js';
import { existingLabNames, labExists, withLabLock } from '../../lab/state.js';
import { badInput } from '../../support/errors.js';
import { indent, printable, table } from '../../support/text.js';
import { type Arguments, choicesInVariables } from '../options.js';
import { Reporter } from '../reporter.js';
import type { Result } from '../result.js';
import { checksResult } from '../show-checks.js';
import { lessonHeading, showBriefing, showPosts } from '../show-lesson.js';
import { changingLab, logged } from '../with-lab.js';

type Work = (lab: Lab, standing: Standing, lesson: Lesson, reporter: Reporter) => Promise<ClassRecord>;

const FINISHED: Result = {
  json: { ok: true, finished: true },
  text: 'That was the last exercise. `lab class hand-in` writes the file for your teacher.',
};

export async function start(args: Arguments): Promise<Result> {
  const standing = await enrol(args, new Reporter());
  if (args.exercise !== undefined) return inLab(standing, requireLesson(standing, args.exercise), args, reopen);
  const atHand = lessonAtHand(standing);
  const lesson = atHand ?? nextLesson(standing);
  return lesson ? inLab(standing, lesson, args, atHand ? resumeLesson : openLesson) : FINISHED;
}

export async function next(args: Arguments): Promise<Result> {
  const standing = await ownStanding();
  const [lesson, attempt] = [lessonAtHand(standing), currentAttempt(standing.record)];
  let debriefs: string[] = [];
  if (args.skip) await skipLesson(standing);
  else if (lesson && attempt?.outcome === 'reading') return inLab(standing, lesson, args, breakHealthy);
  else if (attempt?.outcome === 'open') {
    const outcome = await gradeOpen(attempt.lab);
    if (!allWell(outcome.checks)) {
      const { exitCode, json, text } = checksResult(outcome.checks);
      const ways = 'Not repaired yet. `lab hint` helps, and `lab class next --skip` goes on without it.';
      return { exitCode, json: { ...json, exercise: attempt.exercise, stage: 'open' }, text: `${text}\n\n${ways}` };
    }
    debriefs = outcome.debriefs;
  }
  const following = nextLesson(standing);
  const result = following ? await inLab(standing, following, args, openLesson) : FINISHED;
  const before = debriefs.length > 0 ? ['\nRepaired.', ...debriefs.map(printable)] : [];
  return { json: { ...result.json, debriefs }, text: [...before, result.text].join('\n\n') };
}

export async function reset(args: Arguments): Promise<Result> {
  const standing = await ownStanding();
  const lesson = lessonAtHand(standing);
  if (!lesson) throw badInput('No exercise is at hand.', '`lab class start` opens one.');
  return inLab(standing, lesson, args, resetLesson);
}

const breakHealthy: Work = async (lab, { record, course }, lesson, reporter) => {
  await makeHealthy(lab, reporter);
  return setFault(lab, record, course, lesson, reporter);
};

/** One that was skipped or given away gets its fault again at once. */
const reopen: Work = async (lab, standing, lesson, reporter) => {
  const record = await openLesson(lab, standing, lesson, reporter);
  return currentAttempt(record)?.outcome === 'reading'
    ? record
    : setFault(lab, record, standing.course, lesson, reporter);
};

function requireLesson({ course }: Standing, wanted: string): Lesson {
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
async function inLab(standing: Standing, lesson: Lesson, args: Arguments, work: Work): Promise<Result> {
  const reporter = new Reporter();
  const asked = { images: args.image ?? [], machinesOnly: false, flags: args, defaults: choicesInVariables() };
  const request = { ...asked, lab: await labForLesson(standing, lesson, asked, reporter) };
  const target = await decideTarget(request, reporter);
  await haltOtherLab(standing, target.name, reporter);
  return withLabLock(target.name, reporter, async () => {
    const lab = await openOrCreate(target, request, reporter);
    const record = await logged(lab, reporter, () => work(lab, standing, lesson, reporter));
    return lessonResult(lab, { ...standing, record }, lesson);
  });
}

async function lessonResult(lab: Lab, { record, course }: Standing, lesson: Lesson): Promise<Result> {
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
