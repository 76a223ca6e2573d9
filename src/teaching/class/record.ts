import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { hostLacks } from '../../util/errors.js';
import { namesIn, rename, writeJson } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import { homeDir } from '../../util/paths.js';
import { readStored } from '../../util/stored.js';
import { type Course, outlineOf } from './course.js';
import { type Attempt, now, RESULT_VERSION, resultSchema } from './result.js';
import type { Student } from './student.js';

const recordSchema = z.object({
  // Increase it together with the version of the result that it holds.
  version: z.literal(1),
  /** Names its file: OWN and a course's id, or a seat's lab. */
  key: z.string().regex(/^[a-z0-9.-]+$/),
  course: z.object({ file: z.string(), text: z.string() }),
  /** The id of the current exercise. */
  current: z.string().optional(),
  /** Shortcut checks that fail because of the fault itself, such as a fault that stops a node from joining. */
  excused: z.array(z.string()).default([]),
  result: resultSchema,
});

/** The progress of one student or seat in a course. It is stored outside the lab, so that `destroy` keeps it. */
export type ClassRecord = z.infer<typeof recordSchema>;

export const OWN = 'own.';

export const recordFile = (key: string): string => homeDir('class', 'records', `${key}.json`);

export function newRecord(key: string, course: Course, student: Student): ClassRecord {
  const { id, name } = student;
  return {
    version: 1,
    key,
    course: course.from,
    excused: [],
    result: {
      format: 'lab-result',
      version: RESULT_VERSION,
      course: outlineOf(course),
      student: { id, name },
      written: now(),
      attempts: [],
    },
  };
}

export function readRecord(key: string): Promise<ClassRecord | undefined> {
  const schema = recordSchema.refine((record) => record.key === key);
  const advice = key.startsWith(OWN)
    ? 'To archive it and start again, run `lab class start COURSE --student ID --over`.'
    : "To start this seat's course again, move the file to another folder.";
  return readStored(recordFile(key), { version: 1, schema }, advice);
}

async function recordKeys(): Promise<string[]> {
  return (await namesIn(path.dirname(recordFile('')))).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
}

/** Latest first. A damaged one must not stop work on the others. */
export async function allRecords(): Promise<ClassRecord[]> {
  const records = await Promise.all((await recordKeys()).map((key) => readRecord(key).catch(() => undefined)));
  return records
    .filter((record) => record !== undefined)
    .sort((a, b) => b.result.written.localeCompare(a.result.written));
}

/** The course that the student worked on last. It throws if that record cannot be read, and never takes an older one. */
export async function latestOwnRecord(): Promise<ClassRecord | undefined> {
  const written = new Map((await allRecords()).map(({ key, result }) => [key, Date.parse(result.written)]));
  const keys = (await recordKeys()).filter((key) => key.startsWith(OWN));
  const dated = await Promise.all(
    keys.map(async (key) => ({ key, time: written.get(key) ?? (await stat(recordFile(key))).mtimeMs })),
  );
  const [latest] = dated.sort((a, b) => b.time - a.time);
  return latest && readRecord(latest.key);
}

/** Every write takes this lock, because the page and the command line may write at the same time. */
export function writeRecord(key: string, make: () => Promise<ClassRecord>): Promise<ClassRecord> {
  return withLock(
    homeDir('locks', `record.${key}`),
    () => {},
    async () => {
      const record = await make();
      record.result.written = now();
      await writeJson(recordFile(key), record, 0o600);
      return record;
    },
  );
}

export function changeRecord(key: string, change: (record: ClassRecord) => void): Promise<ClassRecord> {
  return writeRecord(key, async () => {
    const record = await readRecord(key);
    if (!record) throw hostLacks(`${recordFile(key)} no longer exists.`);
    change(record);
    return record;
  });
}

/** Returns the record's new path, or undefined if there was no record. */
export async function archiveRecord(key: string): Promise<string | undefined> {
  if (!existsSync(recordFile(key))) return undefined;
  const kept = `${recordFile(key)}.${now().replace(/\D/g, '')}`;
  await rename(recordFile(key), kept);
  return kept;
}

export function currentAttempt({ current, result }: ClassRecord): Attempt | undefined {
  return result.attempts.find(({ exercise }) => exercise === current);
}
