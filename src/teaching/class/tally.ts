// What `hint`, `diagnose`, `fix` and `grade` add to the record of a course, if the lab is in one.
import type { CheckResult } from '../../cluster/checks/check.js';
import { readExercise } from '../scenarios/exercise.js';
import { allRecords, type ClassRecord, changeRecord, currentAttempt } from './record.js';
import { type Attempt, now } from './result.js';

interface LabFolder {
  name: string;
  dir: string;
}

/** The record whose open exercise is in the lab now. */
export async function openRecordOf(lab: LabFolder): Promise<ClassRecord | undefined> {
  const open = (await allRecords()).filter(
    (record) => currentAttempt(record)?.lab === lab.name && currentAttempt(record)?.outcome === 'open',
  );
  const faults = open.length > 0 ? ((await readExercise(lab).catch(() => undefined))?.faults ?? []) : [];
  return open.find((record) => faults.some(({ id }) => id === currentAttempt(record)?.scenario));
}

export function tallyHints(lab: LabFolder, given: number): Promise<void> {
  return tally(lab, ({ hints }) => ({ hints: Math.max(hints, given) }));
}

export function tallyDiagnosis(lab: LabFolder): Promise<void> {
  return tally(lab, ({ diagnoses }) => ({ diagnoses: diagnoses + 1 }));
}

export function tallyFix(lab: LabFolder): Promise<void> {
  return tally(lab, ({ fixes }) => ({ fixes: fixes + 1, outcome: 'fixed', ended: now() }));
}

/** `notPassed` are the failed and unknown checks. `suspect` are the failed checks that show a false repair. */
export async function tallyGrade(lab: LabFolder, notPassed: CheckResult[], suspect: CheckResult[]): Promise<void> {
  const failed = notPassed.filter(({ status }) => status === 'fail');
  // Unknown checks say nothing about the repair.
  if (failed.length === 0 && notPassed.length > 0) return;
  await tally(lab, ({ grades, shortcuts }, { excused }) => {
    const caught = suspect.filter(({ id }) => !excused.includes(id));
    return {
      grades: grades + 1,
      obstacle: (caught[0] ?? failed[0])?.detail.slice(0, 500),
      shortcuts: [...new Set([...shortcuts, ...caught.map(({ id }) => id)])],
      isShortcut: caught.length > 0,
      ...(failed.length === 0 && { outcome: 'repaired', ended: now() }),
    };
  });
}

async function tally(
  lab: LabFolder,
  changes: (attempt: Attempt, record: ClassRecord) => Partial<Attempt>,
): Promise<void> {
  const open = await openRecordOf(lab);
  if (!open) return;
  await changeRecord(open.key, (record) => {
    const attempt = currentAttempt(record);
    if (attempt) Object.assign(attempt, changes(attempt, record));
  });
}
