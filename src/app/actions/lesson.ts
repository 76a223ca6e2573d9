// Prepares one lab for a lesson. The lab is a student's own lab or a seat.

import { allPassed } from '../../cluster/checks/results.js';
import type { Lab } from '../../cluster/lab/lab.js';
import type { Assignment } from '../../teaching/assignment.js';
import { assignmentsOf, type Course, type Lesson } from '../../teaching/class/course.js';
import { drawAssignment } from '../../teaching/class/draw.js';
import type { Briefing } from '../../teaching/class/lesson-text.js';
import { describeOwnWork, findOwnWork, recordFaultTime } from '../../teaching/class/own-work.js';
import { type ClassRecord, changeRecord, currentAttempt } from '../../teaching/class/record.js';
import { type Attempt, newAttempt, now } from '../../teaching/class/result.js';
import { nodesToReboot } from '../../teaching/grade/fingerprints.js';
import { readShortcutFacts, SHORTCUTS } from '../../teaching/grade/shortcuts.js';
import { hasOpenFault, isTask, readExercise } from '../../teaching/scenarios/exercise.js';
import { withRunner } from '../../teaching/scenarios/runner.js';
import { resolveCommands } from '../../teaching/scenarios/symptom.js';
import { agreed, type Consent } from '../../util/consent.js';
import { badInput } from '../../util/errors.js';
import type { Progress } from '../../util/progress.js';
import { breakLab, bringUpForFault, unhealthyLabError } from './break.js';
import { bringUp } from './bring-up.js';
import type { Context } from './context.js';
import { restoreSnapshot, saveSnapshot, savesWhilePaused } from './snapshots.js';
import { startTask } from './task.js';

export const HEALTHY = 'before the exercises';
const LAST_STATE = 'before the last restore';

/** Runs before a lab is restored. It throws to stop the restore. */
export type RestoreGuard = (lab: Lab) => Promise<void>;

/** When the lab's healthy snapshot was taken, if it has one. */
export function healthySince(lab: Lab): string | undefined {
  return lab.state.snapshots.find(({ name }) => name === HEALTHY)?.taken;
}

interface Readiness {
  mustRestore?: boolean;
  /** What the student may be given next. */
  next?: Assignment[];
  /** The lab has just passed a grade, which includes its checks. */
  isChecked?: boolean;
}

/** Makes the lab's cluster healthy. The first time, it saves a snapshot, so that later calls install nothing. */
export async function makeHealthy(
  lab: Lab,
  guard: RestoreGuard,
  context: Context,
  readiness: Readiness = {},
): Promise<void> {
  const { progress } = context;
  if (!healthySince(lab)) return saveHealthy(lab, progress);
  if (!readiness.mustRestore && (await isReady(readiness, lab, progress))) return;
  await guard(lab);
  if (!(await restoreSnapshot(lab, HEALTHY, progress))) throw unhealthyLabError(lab);
}

export async function saveHealthy(lab: Lab, progress: Progress): Promise<void> {
  if (await hasOpenFault(lab)) {
    throw badInput(`${lab.name} has a fault from \`lab break\`.`, `Run \`lab fix --lab ${lab.name}\` first.`);
  }
  await bringUpForFault(lab, progress);
  await saveSnapshot(lab, HEALTHY, progress);
}

/** Even a good repair can leave a setting that would hide the next fault. Tasks follow each other in one cluster. */
async function isReady({ next = [], isChecked }: Readiness, lab: Lab, progress: Progress): Promise<boolean> {
  const exercise = await readExercise(lab);
  const wasTask = exercise?.faults.some(isTask);
  const needsFreshLab = ({ kind, id }: Assignment): boolean | undefined =>
    kind === 'task' ? exercise?.startedTasks.includes(id) : wasTask;
  if (exercise?.isRepaired === false || next.some(needsFreshLab)) return false;
  if (!isChecked && !allPassed(await bringUp(lab, progress))) return false;
  if (!exercise || wasTask) return true;
  return (await withRunner(lab, (runner) => nodesToReboot(runner, exercise.healthy))).length === 0;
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
export function keepingWork({ consent, progress }: Context, alwaysAsk = false): RestoreGuard {
  return async (lab) => {
    const work = await workAtRisk(lab);
    const name = work ? unusedSnapshotName(lab) : LAST_STATE;
    if (work || alwaysAsk) {
      await consent(
        `This restores ${lab.name} from the snapshot "${HEALTHY}", and removes ${work ?? 'your changes'}. The lab is first saved as the snapshot "${name}".`,
      );
    }
    // A lab that is stopped first is not started again between the save and the restore.
    if (!(await savesWhilePaused(lab)) && (await lab.isRunning())) await lab.provider.halt(lab.machines, progress);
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
  return withRunner(lab, async (runner) => {
    const { goal, commands } = await resolveCommands(runner, lesson.try, lesson.goal);
    return {
      goal,
      commands: commands.map(({ on, ...rest }) => ({ on: on === 'host' ? on : runner.nodeAt(on).name, ...rest })),
    };
  });
}

/** If the previous lesson is still open, it counts as skipped. */
export function setCurrentLesson({ key }: ClassRecord, lesson: Lesson, lab: Lab): Promise<ClassRecord> {
  return changeRecord(key, (record) => {
    const { attempts, course } = record.result;
    const previous = currentAttempt(record);
    if (previous?.exercise !== lesson.id) markSkipped(previous);
    if (!course.exercises.some(({ id }) => id === lesson.id))
      course.exercises.push({ id: lesson.id, title: lesson.title });
    if (!attempts.some(({ exercise }) => exercise === lesson.id)) attempts.push(newAttempt(lesson.id, lab.name));
    record.current = lesson.id;
    Object.assign(currentAttempt(record) ?? {}, { lab: lab.name });
  });
}

export function markSkipped(attempt: Attempt | undefined): void {
  if (attempt?.outcome === 'open' || attempt?.outcome === 'reading')
    Object.assign(attempt, { outcome: 'skipped', ended: now() });
}

/** Gives the student's fault or task to a healthy lab. A repaired exercise stays repaired if the student repeats it. */
export async function assignLesson(
  lab: Lab,
  { record, course }: { record: ClassRecord; course: Course },
  lesson: Lesson,
  context: Context,
): Promise<ClassRecord> {
  const { assignment, node } = drawAssignment(
    lesson,
    await assignmentsOf(course, lesson),
    lab.plan,
    record.result.student.id,
  );
  // A few scenarios create a new cluster. That needs a question only if the student has work in the old one.
  const consent: Consent = async (loss) => {
    if (await workAtRisk(lab)) await context.consent(loss);
  };
  await recordFaultTime(lab, () =>
    assignment.kind === 'task'
      ? startTask(lab, assignment, { ...context, consent })
      : breakLab(lab, assignment, { node, isSecret: lesson.mystery.length > 0 }, { ...context, consent }),
  );
  const api = await readShortcutFacts({ lab });
  return changeRecord(record.key, (latest) => {
    latest.excused = SHORTCUTS.filter(({ detect }) => api && detect(api, lab.plan)).map(({ id }) => id);
    const attempt = currentAttempt(latest);
    if (!attempt || attempt.outcome === 'repaired') return;
    const resets = attempt.resets + (attempt.broken ? 1 : 0);
    const cleared = { ended: undefined, obstacle: undefined, isShortcut: false };
    const broken = attempt.broken ?? now();
    Object.assign(attempt, cleared, { outcome: 'open', scenario: assignment.id, node, broken, resets });
  });
}
