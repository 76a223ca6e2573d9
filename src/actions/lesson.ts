// What is done to one lab for a lesson, be it a student's own or a seat.

import { allWell } from '../checks/index.js';
import { type Course, type Lesson, scenariosOf } from '../class/course.js';
import { drawFault } from '../class/draw.js';
import { type ClassRecord, changeRecord, currentAttempt } from '../class/record.js';
import { type Attempt, newAttempt, now } from '../class/result.js';
import { nodesInDoubt } from '../grade/fingerprints.js';
import { lookForShortcuts, SHORTCUTS } from '../grade/shortcuts.js';
import { withConnections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { readExercise } from '../scenarios/exercise.js';
import { meantFor } from '../scenarios/script.js';
import { Stage } from '../scenarios/stage.js';
import { liveVariables } from '../scenarios/symptom.js';
import { expand } from '../scenarios/variables.js';
import { badInput } from '../support/errors.js';
import type { Progress } from '../support/progress.js';
import { breakLab, unfitForFault } from './break.js';
import { bringUp } from './bring-up.js';
import { restoreSnapshot, saveSnapshot } from './snapshots.js';

const HEALTHY = 'before the exercises';

/** A lesson's text, with this lab's own names and addresses in it. */
export interface Briefing {
  goal: string;
  commands: { on: string; run: string; look?: string; shows?: string }[];
}

/** Takes a lab to a healthy cluster. The first time, that is saved, so that no later time needs an install. */
export async function makeHealthy(lab: Lab, progress: Progress, mustRestore = false): Promise<void> {
  const isSaved = lab.state.snapshots.some(({ name }) => name === HEALTHY);
  if (!isSaved && (await readExercise(lab))?.isRepaired === false) {
    throw badInput(
      `${lab.name} has a fault from \`lab break\`.`,
      `Take it out with \`lab fix --lab ${lab.name}\` first.`,
    );
  }
  const mayDo = !isSaved || !(mustRestore || (await showsTraces(lab)));
  const isHealthy =
    (mayDo && allWell(await bringUp(lab, progress))) || (isSaved && (await restoreSnapshot(lab, HEALTHY, progress)));
  if (!isHealthy) throw unfitForFault(lab);
  if (!isSaved) await saveSnapshot(lab, HEALTHY, progress);
}

/** Even a good repair can leave a setting that would hide the next fault. */
async function showsTraces(lab: Lab): Promise<boolean> {
  const exercise = await readExercise(lab);
  if (!exercise) return false;
  if (!exercise.isRepaired) return true;
  const doubted = await withConnections(
    lab,
    () => {},
    (connections) => nodesInDoubt(new Stage(lab, connections), exercise.healthy),
  );
  return doubted.length > 0;
}

export function brief(lab: Lab, lesson: Lesson): Promise<Briefing> {
  const commands = meantFor(lab.plan, lesson.try);
  return withConnections(
    lab,
    () => {},
    async (connections) => {
      const stage = new Stage(lab, connections);
      const variables = await liveVariables(stage, JSON.stringify([lesson.goal, commands]));
      const filled = (text?: string): string | undefined => text && expand(text, variables);
      return {
        goal: expand(lesson.goal, variables),
        commands: commands.map(({ on, run, look, shows }) => ({
          on: on === 'host' ? on : stage.nodeAt(on).name,
          run: expand(run, variables),
          look: filled(look),
          shows: filled(shows),
        })),
      };
    },
  );
}

/** Makes the lesson the one at hand. One that was left open counts as skipped. */
export function turnTo({ key }: ClassRecord, lesson: Lesson, lab: Lab): Promise<ClassRecord> {
  return changeRecord(key, (record) => {
    const { attempts, course } = record.result;
    const left = currentAttempt(record);
    if (left && left.exercise !== lesson.id) giveUp(left);
    if (!course.exercises.some(({ id }) => id === lesson.id))
      course.exercises.push({ id: lesson.id, title: lesson.title });
    if (!attempts.some(({ exercise }) => exercise === lesson.id)) attempts.push(newAttempt(lesson.id, lab.name));
    record.current = lesson.id;
    Object.assign(currentAttempt(record) ?? {}, { lab: lab.name });
  });
}

export function giveUp(attempt: Attempt): void {
  if (attempt.outcome === 'open' || attempt.outcome === 'reading')
    Object.assign(attempt, { outcome: 'skipped', ended: now() });
}

/** Makes the student's fault in a healthy lab. An exercise that was once repaired stays so, however often it is practised. */
export async function setFault(
  lab: Lab,
  record: ClassRecord,
  course: Course,
  lesson: Lesson,
  progress: Progress,
): Promise<ClassRecord> {
  const { scenario, node } = drawFault(lesson, await scenariosOf(course, lesson), lab.plan, record.result.student.id);
  await breakLab(lab, scenario, { node }, progress);
  const api = await lookForShortcuts({ lab });
  return changeRecord(record.key, (latest) => {
    latest.excused = SHORTCUTS.filter(({ objection }) => api && objection(api, lab.plan)).map(({ id }) => id);
    const attempt = currentAttempt(latest);
    if (!attempt || attempt.outcome === 'repaired') return;
    const resets = attempt.resets + (attempt.broken ? 1 : 0);
    const fresh = { ended: undefined, obstacle: undefined, isShortcut: false };
    Object.assign(attempt, fresh, {
      outcome: 'open',
      scenario: scenario.id,
      node,
      broken: attempt.broken ?? now(),
      resets,
    });
  });
}
