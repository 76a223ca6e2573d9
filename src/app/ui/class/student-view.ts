// All that a student's page is made from. Nothing here may name the fault or its cause before the repair: not the
// scenario, not the id of an exercise (it can be a scenario's), not the steps that make the fault, and no error text.

import type { Access } from '../../../teaching/class/access.js';
import { type Briefing, lessonHeading } from '../../../teaching/class/lesson-text.js';
import { currentAttempt } from '../../../teaching/class/record.js';
import type { SeatJob } from '../../../teaching/class/seat-notes.js';
import type { ExerciseBriefing } from '../../actions/exercise.js';
import type { SeatState } from '../../actions/seat-state.js';
import type { View } from '../session.js';
import type { Classroom } from './classroom.js';
import type { Activity } from './job-queue.js';
import type { LiveSeat } from './live-seat.js';

export type Ask = 'grade' | 'hint' | 'reset' | 'start' | 'next' | 'skip' | 'agree';

export interface StudentView {
  stage: SeatState['stage'] | 'preparing';
  isOwnPace: boolean;
  isFinished: boolean;
  nodes: string[];
  heading?: string;
  briefing?: Briefing;
  exercise?: ExerciseBriefing;
  debriefs: string[];
  offers: Ask[];
  activity?: Activity;
  isLocked: boolean;
  grades: number;
  /** What the last grade found, if it failed. */
  obstacles: string[];
  isGradeUnknown: boolean;
  /** The student's work that the next step would remove. */
  loss?: string;
  hasFailed: boolean;
  /** The nodes whose terminals the teacher is watching. */
  watched: string[];
  network?: View;
}

/** The page's buttons and the routes both ask this, so a student can do only what the page offers. */
export function jobsOffered({ state, jobs }: LiveSeat, pace: Access['pace']): Partial<Record<Ask, SeatJob>> {
  const { stage, exercise, record, next } = state;
  const lessonJob = (kind: 'read' | 'start', id: string | undefined, mayRemoveWork = false): SeatJob | undefined =>
    pace === 'own' && id !== undefined ? { kind, exercise: id, mayRemoveWork } : undefined;
  const stopped = jobs.last?.loss !== undefined && 'exercise' in jobs.last.job ? jobs.last.job : undefined;
  const always = {
    reset: { kind: 'reset' },
    agree: stopped && lessonJob(stopped.kind, stopped.exercise, true),
  } as const;
  const offers: Record<SeatState['stage'], Partial<Record<Ask, SeatJob>>> = {
    missing: {},
    waiting: { ...always, next: lessonJob('read', next) },
    reading: { ...always, start: lessonJob('start', record?.current) },
    open: {
      ...always,
      grade: { kind: 'grade' },
      hint: exercise?.left ? { kind: 'hint' } : undefined,
      skip: lessonJob('read', next, true),
    },
    repaired: { ...always, next: lessonJob('read', next) },
  };
  return offers[stage];
}

export function studentView({ course, access }: Classroom, seat: LiveSeat, showsPicture: boolean): StudentView {
  const { stage, nodes, record, briefing, exercise, debriefs } = seat.state;
  const { activity, last } = seat.jobs;
  const offered = Object.entries(jobsOffered(seat, access.pace)).filter(([, job]) => job);
  const common = {
    isOwnPace: access.pace === 'own',
    isFinished: seat.state.next === undefined,
    nodes,
    isLocked: seat.isLocked && !activity,
    isGradeUnknown: last?.verdict === 'unknown',
    loss: last?.loss,
    hasFailed: last?.error !== undefined,
    watched: seat.nodesWith('watcher'),
    network: showsPicture ? seat.picture.session.view() : undefined,
  };
  if (activity && !['grade', 'hint'].includes(activity.kind)) {
    const step = activity.step === undefined ? undefined : '';
    return {
      ...common,
      stage: 'preparing',
      activity: { ...activity, step },
      debriefs: [],
      offers: [],
      grades: 0,
      obstacles: [],
    };
  }
  const attempt = record && currentAttempt(record);
  const outlined = record?.result.course.exercises.find(({ id }) => id === record.current);
  const lesson = course.exercises.find(({ id }) => id === record?.current) ?? outlined;
  return {
    ...common,
    stage,
    heading: lesson && lessonHeading(course, lesson),
    briefing: briefing && { goal: briefing.goal, commands: briefing.commands },
    exercise,
    debriefs,
    offers: offered.map(([name]) => name as Ask),
    activity,
    grades: attempt?.grades ?? 0,
    obstacles: last?.obstacles ?? (attempt?.obstacle ? [attempt.obstacle] : []),
  };
}
