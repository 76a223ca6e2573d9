import { existsSync } from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { badInput } from '../../util/errors.js';
import { writeJson } from '../../util/files.js';
import { readStored } from '../../util/stored.js';

const EXERCISE_VERSION = 1;

const exerciseSchema = z.object({
  version: z.literal(EXERCISE_VERSION),
  faults: z
    .array(
      z.object({
        id: z.string(),
        /** A copy, so that the repair still matches the fault after the scenario is moved or changed. */
        files: z.record(z.string(), z.string()),
        target: z.string(),
        hintsGiven: z.number(),
        /** The student has to find the fault, so nothing names it until it is repaired. */
        isSecret: z.boolean().optional(),
        /** What a task's preparation remembered for its goals. */
        remembered: z.record(z.string().regex(/^[A-Z_]+$/), z.string()).optional(),
      }),
    )
    .min(1),
  /** Fingerprints of the settings of each node and of the cluster, from before the first fault. */
  healthy: z.record(z.string(), z.string()),
  isRepaired: z.boolean(),
  /** The ids of all tasks that were started in the lab. What they changed is still there. */
  startedTasks: z.array(z.string()).default([]),
});

/** The faults that were applied to a lab, or its one task. `hint`, `grade` and `fix` read it. `diagnose` never does. */
export type Exercise = z.infer<typeof exerciseSchema>;
export type Assigned = Exercise['faults'][number];

export function isTask({ files }: Assigned): boolean {
  return 'task.yaml' in files;
}

/** The faults that are not repaired yet. A task is not a fault. */
export function openFaultsOf(exercise: Exercise | undefined): Assigned[] {
  return exercise?.isRepaired === false ? exercise.faults.filter((one) => !isTask(one)) : [];
}

interface LabFolder {
  name: string;
  dir: string;
}

export function exerciseFile({ dir }: Pick<LabFolder, 'dir'>, snapshot?: string): string {
  return path.join(dir, snapshot ? `exercise.${snapshot}.json` : 'exercise.json');
}

export function readExercise(lab: LabFolder): Promise<Exercise | undefined> {
  const format = { version: EXERCISE_VERSION, schema: exerciseSchema };
  return readStored(exerciseFile(lab), format, 'Delete it. lab then forgets which scenarios were applied.');
}

/** Whether the lab is broken on purpose. */
export async function hasOpenFault(lab: LabFolder): Promise<boolean> {
  return openFaultsOf(await readExercise(lab).catch(() => undefined)).length > 0;
}

export async function requireExercise(lab: LabFolder): Promise<Exercise> {
  const exercise = await readExercise(lab);
  if (exercise) return exercise;
  throw badInput(
    `No scenario has been applied to ${lab.name}.`,
    'Run `lab scenarios` to list the scenarios, and `lab break SCENARIO` to apply one.',
    'For a task, run `lab tasks` and `lab task TASK`.',
  );
}

export function writeExercise(lab: LabFolder, exercise: Omit<Exercise, 'version'>): Promise<void> {
  return writeJson(exerciseFile(lab), { ...exercise, version: EXERCISE_VERSION }, 0o600);
}

export function forgetExercise(lab: LabFolder): Promise<void> {
  return rm(exerciseFile(lab), { force: true });
}

/** The file is saved with each snapshot, so that it matches the disks after a restore. */
export const exerciseSnapshots = {
  save: (lab: LabFolder, snapshot: string): Promise<void> => mirror(exerciseFile(lab), exerciseFile(lab, snapshot)),
  restore: (lab: LabFolder, snapshot: string): Promise<void> => mirror(exerciseFile(lab, snapshot), exerciseFile(lab)),
  delete: (lab: LabFolder, snapshot: string): Promise<void> => rm(exerciseFile(lab, snapshot), { force: true }),
};

function mirror(from: string, to: string): Promise<void> {
  return existsSync(from) ? copyFile(from, to) : rm(to, { force: true });
}
