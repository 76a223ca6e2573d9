import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { hostLacks } from '../support/errors.js';
import { namesIn, readJson, writeJson } from '../support/files.js';
import { withLock } from '../support/lock.js';
import { homeDir } from '../support/paths.js';
import type { Course } from './course.js';
import { type Attempt, now, RESULT_VERSION, resultSchema } from './result.js';
import type { Student } from './student.js';

const recordSchema = z.object({
  version: z.literal(1),
  /** Names its file: OWN and a course's id, or a seat's lab. */
  key: z.string().regex(/^[a-z0-9.-]+$/),
  course: z.object({ file: z.string(), text: z.string() }),
  /** The id of the exercise at hand. */
  current: z.string().optional(),
  /** Checks for a false repair that its fault fails by itself, as one does that keeps a node from joining. */
  excused: z.array(z.string()).default([]),
  result: resultSchema,
});

/** One student's or one seat's way through a course. It lies outside the lab, so that `destroy` does not lose it. */
export type ClassRecord = z.infer<typeof recordSchema>;

export const OWN = 'own.';

const fileOf = (key: string): string => homeDir('class', 'records', `${key}.json`);

export function newRecord(key: string, { id, title, exercises, from }: Course, student: Student): ClassRecord {
  const course = { id, title, exercises: exercises.map((lesson) => ({ id: lesson.id, title: lesson.title })) };
  const { id: studentId, name } = student;
  return {
    version: 1,
    key,
    course: from,
    excused: [],
    result: {
      format: 'lab-result',
      version: RESULT_VERSION,
      course,
      student: { id: studentId, name },
      written: now(),
      attempts: [],
    },
  };
}

export async function readRecord(key: string): Promise<ClassRecord | undefined> {
  if (!existsSync(fileOf(key))) return undefined;
  const record = recordSchema.safeParse(await readJson(fileOf(key))).data;
  if (record?.key === key) return record;
  throw hostLacks(
    `${fileOf(key)} is damaged, or is from a newer release of lab.`,
    'Move it away to start the course anew.',
  );
}

/** Latest first. A damaged one must not stop work on the others. */
export async function allRecords(): Promise<ClassRecord[]> {
  const keys = (await namesIn(path.dirname(fileOf('')))).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  const records = await Promise.all(keys.map((key) => readRecord(key).catch(() => undefined)));
  return records
    .filter((record) => record !== undefined)
    .sort((a, b) => b.result.written.localeCompare(a.result.written));
}

export function writeRecord(record: ClassRecord): Promise<void> {
  record.result.written = now();
  return writeJson(fileOf(record.key), record, 0o600);
}

/** Reads it anew under a lock, since the page and the command line may both have something to add. */
export function changeRecord(key: string, change: (record: ClassRecord) => void): Promise<ClassRecord> {
  return withLock(
    homeDir('locks', `record.${key}`),
    () => {},
    async () => {
      const record = await readRecord(key);
      if (!record) throw hostLacks(`${fileOf(key)} is gone.`);
      change(record);
      await writeRecord(record);
      return record;
    },
  );
}

/** Returns where it now lies. */
export async function setRecordAside(key: string): Promise<string> {
  const kept = `${fileOf(key)}.${now().replace(/\D/g, '')}`;
  await rename(fileOf(key), kept);
  return kept;
}

export function currentAttempt({ current, result }: ClassRecord): Attempt | undefined {
  return result.attempts.find(({ exercise }) => exercise === current);
}
