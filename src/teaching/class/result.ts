import * as z from 'zod';

export const RESULT_VERSION = 1;
export const MAX_EXERCISES = 200;

const moment = z.iso.datetime({ offset: true });
const tally = z.int().min(0).max(1e6);
const line = z.string().max(2000);

const attemptSchema = z.object({
  exercise: line,
  lab: line,
  /** `reading` is before the fault is made, and `fixed` is by `lab fix`. */
  outcome: z.enum(['reading', 'open', 'repaired', 'fixed', 'skipped']),
  scenario: line.optional(),
  node: line.optional(),
  broken: moment.optional(),
  ended: moment.optional(),
  hints: tally,
  diagnoses: tally,
  fixes: tally,
  resets: tally,
  grades: tally,
  /** Why the latest grade failed. */
  obstacle: line.optional(),
  /** The checks that have caught a false repair, at any time, and whether the latest grade was one. */
  shortcuts: z.array(line).max(20),
  isShortcut: z.boolean(),
});

export const resultSchema = z.object({
  format: z.literal('lab-result'),
  version: z.literal(RESULT_VERSION),
  course: z.object({
    id: line,
    title: line,
    exercises: z.array(z.object({ id: line, title: line })).max(MAX_EXERCISES),
  }),
  student: z.object({ id: line.min(1), name: line }),
  written: moment,
  attempts: z.array(attemptSchema).max(MAX_EXERCISES),
});

/** What a student hands in. */
export type StudentResult = z.infer<typeof resultSchema>;
export type Attempt = z.infer<typeof attemptSchema>;

export function newAttempt(exercise: string, lab: string): Attempt {
  const tallies = { hints: 0, diagnoses: 0, fixes: 0, resets: 0, grades: 0 };
  return { exercise, lab, outcome: 'reading', ...tallies, shortcuts: [], isShortcut: false };
}

export function now(): string {
  return new Date().toISOString();
}
