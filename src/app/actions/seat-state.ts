// Where a seat is in its course. It is read from lab's files alone, so it is quick, and works for a stopped seat.

import { stat } from 'node:fs/promises';
import { labDir, labExists, STATE_FILE } from '../../cluster/lab/state.js';
import type { Plan } from '../../config/plan/plan.js';
import { assignmentsOf, type Course, type Lesson } from '../../teaching/class/course.js';
import type { Briefing } from '../../teaching/class/lesson-text.js';
import { type ClassRecord, currentAttempt, readRecord, recordFile } from '../../teaching/class/record.js';
import { briefingFile, readBriefing } from '../../teaching/class/seat-notes.js';
import type { Seat } from '../../teaching/class/seating.js';
import { exerciseFile } from '../../teaching/scenarios/exercise.js';
import { unmetNeedOf } from '../../teaching/scenarios/needs.js';
import { unlessMissing } from '../../util/files.js';
import type { Context } from './context.js';
import { lessonsAhead } from './course-progress.js';
import { briefingOn, debriefsOn, type ExerciseBriefing } from './exercise.js';
import { openSeat } from './seat-exercises.js';

export interface SeatState {
  /** `waiting`: no lesson was opened yet. `reading`: a lesson is open, and the cluster has no fault. */
  stage: 'missing' | 'waiting' | 'reading' | 'open' | 'repaired';
  nodes: string[];
  /** It names the fault, so it is not for the student. */
  record?: ClassRecord;
  briefing?: Briefing;
  exercise?: ExerciseBriefing;
  /** Empty until the seat is repaired. */
  debriefs: string[];
  /** The id of the next lesson that can run on the seat. */
  next?: string;
}

export const NO_SEAT: SeatState = { stage: 'missing', nodes: [], debriefs: [] };

export async function readSeatState(course: Course, seat: Seat, context: Context): Promise<SeatState> {
  const record = await readRecord(seat.lab);
  if (!labExists(seat.lab)) return { ...NO_SEAT, record };
  const lab = await openSeat(seat, context);
  const attempt = record && currentAttempt(record);
  const common = {
    nodes: lab.plan.nodes.map(({ name }) => name),
    record,
    briefing: await readBriefing(seat, attempt?.exercise),
    debriefs: [],
    next: await firstThatRuns(lessonsAhead(course, record), course, lab.plan),
  };
  const exercise = await briefingOn(lab);
  // Until the record has the fault, it may be half made, and a repair would not count.
  if (exercise?.isRepaired === false && attempt?.outcome !== 'reading') return { ...common, stage: 'open', exercise };
  // A lab keeps its repaired exercise while the student reads the next lesson.
  const debriefs = await debriefsOn(lab);
  if (exercise?.isRepaired && (!attempt || debriefs.has(attempt.scenario ?? '')))
    return { ...common, stage: 'repaired', exercise, debriefs: [...debriefs.values()] };
  return { ...common, stage: attempt ? 'reading' : 'waiting' };
}

/** It changes whenever the state does, and is much quicker to read. */
export async function stampOfSeat(seat: Seat): Promise<string> {
  const dir = labDir(seat.lab);
  const files = [recordFile(seat.lab), labDir(seat.lab, STATE_FILE), exerciseFile({ dir }), briefingFile(seat)];
  const stats = await Promise.all(files.map((file) => unlessMissing(stat(file))));
  return stats.map((one) => one && `${one.ino} ${one.ctimeMs}`).join();
}

async function firstThatRuns(lessons: Lesson[], course: Course, plan: Plan): Promise<string | undefined> {
  for (const lesson of lessons) {
    // The teacher may have moved a scenario's folder.
    const assignments = await assignmentsOf(course, lesson).catch(() => []);
    if (assignments.some((assignment) => !unmetNeedOf(assignment, plan))) return lesson.id;
  }
  return undefined;
}
