// What the class server keeps in a seat's folder, so that it can restart at any time.
import * as z from 'zod';
import { labDir } from '../../cluster/lab/state.js';
import { remove, writeJson } from '../../util/files.js';
import { readDisposable } from '../../util/stored.js';
import type { Briefing } from './lesson-text.js';
import type { Seat } from './seating.js';

// After a longer time, the seat may have work that nobody agreed to lose.
const MAX_JOB_AGE_MS = 60 * 60_000;

const briefingSchema = z.object({
  exercise: z.string(),
  goal: z.string(),
  commands: z.array(z.object({ on: z.string(), run: z.string(), look: z.string().optional() })),
});

const jobSchema = z.union([
  z.object({ kind: z.enum(['grade', 'hint', 'reset']) }),
  /** `read` shows the lesson on a healthy seat. `start` also makes its fault. */
  z.object({ kind: z.enum(['read', 'start']), exercise: z.string(), mayRemoveWork: z.boolean() }),
]);

/** What a page can ask of a seat. */
export type SeatJob = z.infer<typeof jobSchema>;

export const briefingFile = ({ lab }: Seat): string => labDir(lab, 'lesson.json');
const jobFile = ({ lab }: Seat): string => labDir(lab, 'job.json');

/** A lesson has addresses that only a running cluster knows, and the fault may stop that cluster. */
export function writeBriefing(seat: Seat, exercise: string, briefing: Briefing): Promise<void> {
  return writeJson(briefingFile(seat), { version: 1, exercise, ...briefing });
}

export async function readBriefing(seat: Seat, exercise: string | undefined): Promise<Briefing | undefined> {
  const stored = await readDisposable(briefingFile(seat), briefingSchema);
  return stored?.exercise === exercise ? stored : undefined;
}

export function rememberJob(seat: Seat, job: SeatJob): Promise<void> {
  return writeJson(jobFile(seat), { version: 1, asked: Date.now(), job });
}

export async function unfinishedJob(seat: Seat): Promise<SeatJob | undefined> {
  const stored = await readDisposable(jobFile(seat), z.object({ asked: z.number(), job: jobSchema }));
  return stored && Date.now() - stored.asked <= MAX_JOB_AGE_MS ? stored.job : undefined;
}

export function forgetJob(seat: Seat): Promise<void> {
  return remove(jobFile(seat));
}
