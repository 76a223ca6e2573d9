import * as z from 'zod';

export const RESULT_VERSION = 1;
export const MAX_EXERCISES = 200;

const timestamp = z.iso.datetime({ offset: true });
const tally = z.int().min(0).max(1e6);
const line = z.string().max(2000);

const attemptSchema = z.object({
  exercise: line,
  lab: line,
  /** `reading`: the fault is not applied yet. `fixed`: `lab fix` repaired it. */
  outcome: z.enum(['reading', 'open', 'repaired', 'fixed', 'skipped']),
  scenario: line.optional(),
  node: line.optional(),
  broken: timestamp.optional(),
  ended: timestamp.optional(),
  hints: tally,
  diagnoses: tally,
  fixes: tally,
  resets: tally,
  grades: tally,
  /** Why the latest grade failed. */
  obstacle: line.optional(),
  /** The checks that have ever found a false repair, and whether the latest grade found one. */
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
  written: timestamp,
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
