// What is done to one lab for a lesson, be it a student's own or a seat.

import { allPassed } from '../../cluster/checks/index.js';
import { withConnections } from '../../cluster/lab/connections.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { type Course, type Lesson, scenariosOf } from '../../teaching/class/course.js';
import { drawFault } from '../../teaching/class/draw.js';
import { describeOwnWork, findOwnWork, recordFaultTime } from '../../teaching/class/own-work.js';
import { type ClassRecord, changeRecord, currentAttempt } from '../../teaching/class/record.js';
import { type Attempt, newAttempt, now } from '../../teaching/class/result.js';
import { nodesToReboot } from '../../teaching/grade/fingerprints.js';
import { readShortcutFacts, SHORTCUTS } from '../../teaching/grade/shortcuts.js';
import { readExercise } from '../../teaching/scenarios/exercise.js';
import { ScenarioRunner } from '../../teaching/scenarios/runner.js';
import { forPodNetwork } from '../../teaching/scenarios/script.js';
import { liveVariables } from '../../teaching/scenarios/symptom.js';
import { expand } from '../../teaching/scenarios/variables.js';
import { agreed, type Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { breakLab, unhealthyLabError } from './break.js';
import { bringUp } from './bring-up.js';
import { restoreSnapshot, saveSnapshot } from './snapshots.js';

export const HEALTHY = 'before the exercises';
const LAST_STATE = 'before the last restore';

/** A lesson's text, with this lab's own names and addresses in it. */
export interface Briefing {
  goal: string;
  commands: { on: string; run: string; look?: string; shows?: string }[];
}

/** Runs before a lab is restored. It throws to stop the restore. */
export type RestoreGuard = (lab: Lab) => Promise<void>;

/** When the lab's healthy snapshot was taken, if it has one. */
export function healthySince(lab: Lab): string | undefined {
  return lab.state.snapshots.find(({ name }) => name === HEALTHY)?.taken;
}

/** Takes a lab to a healthy cluster. The first time, that is saved, so that no later time needs an install. */
export async function makeHealthy(
  lab: Lab,
  guard: RestoreGuard,
  progress: Progress,
  mustRestore = false,
): Promise<void> {
  if (!healthySince(lab)) return saveHealthy(lab, progress);
  if (!mustRestore && (await isReadyForFault(lab, progress))) return;
  await guard(lab);
  if (!(await restoreSnapshot(lab, HEALTHY, progress))) throw unhealthyLabError(lab);
}

export async function saveHealthy(lab: Lab, progress: Progress): Promise<void> {
  if ((await readExercise(lab))?.isRepaired === false) {
    throw badInput(
      `${lab.name} has a fault from \`lab break\`.`,
      `Take it out with \`lab fix --lab ${lab.name}\` first.`,
    );
  }
  if (!allPassed(await bringUp(lab, progress))) throw unhealthyLabError(lab);
  await saveSnapshot(lab, HEALTHY, progress);
}

/** Even a good repair can leave a setting that would hide the next fault. */
async function isReadyForFault(lab: Lab, progress: Progress): Promise<boolean> {
  const exercise = await readExercise(lab);
  if (exercise?.isRepaired === false || !allPassed(await bringUp(lab, progress))) return false;
  if (!exercise) return true;
  const changed = await withConnections(
    lab,
    () => {},
    (connections) => nodesToReboot(new ScenarioRunner(lab, connections), exercise.healthy),
  );
  return changed.length === 0;
}

/** What a restore would remove, other than the repair itself. */
export async function workAtRisk(lab: Lab): Promise<string | undefined> {
  const since = healthySince(lab);
  return since && describeOwnWork(await findOwnWork(lab, since));
}

/**
 * Keeps a student's lab as a snapshot before it is restored. A lab with the student's own work needs their consent, and
 * gets a snapshot that is never replaced. All other restores share one snapshot, so that a course does not fill the disk.
 */
export function keepingWork(consent: Consent, progress: Progress, alwaysAsk = false): RestoreGuard {
  return async (lab) => {
    const work = await workAtRisk(lab);
    const name = work ? unusedSnapshotName(lab) : LAST_STATE;
    if (work || alwaysAsk) {
      await consent(
        `This restores ${lab.name} from the snapshot "${HEALTHY}", and removes ${work ?? 'your changes'}. The lab is first saved as the snapshot "${name}".`,
      );
    }
    // A lab that is halted first is not started again between the save and the restore.
    if (await lab.isRunning()) await lab.provider.halt(lab.machines, progress);
    await saveSnapshot(lab, name, progress, agreed);
    progress.say(`Your lab is kept as a snapshot. To go back to it: lab snapshot restore "${name}" --lab ${lab.name}`);
  };
}

function unusedSnapshotName({ state }: Lab): string {
  let number = 1;
  while (state.snapshots.some(({ name }) => name === `my work ${number}`)) number++;
  return `my work ${number}`;
}

export function brief(lab: Lab, lesson: Lesson): Promise<Briefing> {
  const commands = forPodNetwork(lab.plan, lesson.try);
  return withConnections(
    lab,
    () => {},
    async (connections) => {
      const runner = new ScenarioRunner(lab, connections);
      const variables = await liveVariables(runner, JSON.stringify([lesson.goal, commands]));
      const filled = (text?: string): string | undefined => text && expand(text, variables);
      return {
        goal: expand(lesson.goal, variables),
        commands: commands.map(({ on, run, look, shows }) => ({
          on: on === 'host' ? on : runner.nodeAt(on).name,
          run: expand(run, variables),
          look: filled(look),
          shows: filled(shows),
        })),
      };
    },
  );
}

/** Makes the lesson the one at hand. One that was left open counts as skipped. */
export function setCurrentLesson({ key }: ClassRecord, lesson: Lesson, lab: Lab): Promise<ClassRecord> {
  return changeRecord(key, (record) => {
    const { attempts, course } = record.result;
    const left = currentAttempt(record);
    if (left && left.exercise !== lesson.id) markSkipped(left);
    if (!course.exercises.some(({ id }) => id === lesson.id))
      course.exercises.push({ id: lesson.id, title: lesson.title });
    if (!attempts.some(({ exercise }) => exercise === lesson.id)) attempts.push(newAttempt(lesson.id, lab.name));
    record.current = lesson.id;
    Object.assign(currentAttempt(record) ?? {}, { lab: lab.name });
  });
}

export function markSkipped(attempt: Attempt): void {
  if (attempt.outcome === 'open' || attempt.outcome === 'reading')
    Object.assign(attempt, { outcome: 'skipped', ended: now() });
}

/** Makes the student's fault in a healthy lab. An exercise that was once repaired stays so, however often it is practised. */
export async function applyLessonFault(
  lab: Lab,
  record: ClassRecord,
  course: Course,
  lesson: Lesson,
  consent: Consent,
  progress: Progress,
): Promise<ClassRecord> {
  const { scenario, node } = drawFault(lesson, await scenariosOf(course, lesson), lab.plan, record.result.student.id);
  // A few scenarios form a new cluster. That needs a question only if the student has work in the old one.
  const ifWorkAtRisk: Consent = async (loss) => {
    if (await workAtRisk(lab)) await consent(loss);
  };
  await recordFaultTime(lab, () => breakLab(lab, scenario, { node, consent: ifWorkAtRisk }, progress));
  const api = await readShortcutFacts({ lab });
  return changeRecord(record.key, (latest) => {
    latest.excused = SHORTCUTS.filter(({ detect }) => api && detect(api, lab.plan)).map(({ id }) => id);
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
