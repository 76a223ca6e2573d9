import { existsSync } from 'node:fs';
import * as z from 'zod';
import { LAB_NAME, labSchema } from '../labfile/schema.js';
import { PROVIDER_NAMES, SOURCE_NAMES } from '../plan/plan.js';
import { badInput, hostLacks } from '../support/errors.js';
import { readJson, writeJson } from '../support/files.js';
import { homeDir } from '../support/paths.js';
import { listOf } from '../support/text.js';
import type { HandedIn } from './handed-in.js';
import { readRecord } from './record.js';
import { now } from './result.js';
import { findOnRoster, plainId, type Student } from './student.js';

const seatSchema = z.object({
  number: z.int().min(1),
  lab: z.string().regex(LAB_NAME),
  students: z.array(z.object({ id: z.string(), name: z.string(), email: z.string().optional() })).min(1),
});

const seatingSchema = z.object({
  version: z.literal(1),
  course: z.object({ file: z.string(), text: z.string() }),
  /** What each seat is made from. */
  lab: z.object({
    spec: labSchema,
    provider: z.enum(PROVIDER_NAMES),
    source: z.enum(SOURCE_NAMES),
    offline: z.boolean(),
  }),
  perSeat: z.int().min(1),
  listen: z.string(),
  /** The server as students name it. */
  address: z.string(),
  firstPort: z.int(),
  handouts: z.string(),
  seats: z.array(seatSchema),
});

/** A class on one server: who sits where, and how they get in. */
export type Seating = z.infer<typeof seatingSchema>;
export type Seat = z.infer<typeof seatSchema>;

const file = (): string => homeDir('class', 'seats.json');

export async function readSeating(): Promise<Seating | undefined> {
  if (!existsSync(file())) return undefined;
  const seating = seatingSchema.safeParse(await readJson(file())).data;
  if (seating) return seating;
  throw hostLacks(
    `${file()} is damaged, or is from a newer release of lab.`,
    'Move it away, and remove each seat with `lab destroy`.',
  );
}

export async function requireSeating(): Promise<Seating> {
  const seating = await readSeating();
  if (seating) return seating;
  throw badInput('There are no seats.', '`lab class up ROSTER` makes them.');
}

export function writeSeating(seating: Seating): Promise<void> {
  return writeJson(file(), seating, 0o600);
}

/** Nobody who has a seat is moved, and latecomers get new ones. */
export function assignSeats(earlier: Seat[], roster: Student[], perSeat: number): Seat[] {
  const seated = new Set(earlier.flatMap(({ students }) => students.map(({ id }) => plainId(id))));
  const waiting = roster.filter(({ id }) => !seated.has(plainId(id)));
  const last = Math.max(0, ...earlier.map(({ number }) => number));
  const added = Array.from({ length: Math.ceil(waiting.length / perSeat) }, (_, index) => ({
    number: last + index + 1,
    lab: `seat-${String(last + index + 1).padStart(2, '0')}`,
    students: waiting.slice(index * perSeat, (index + 1) * perSeat),
  }));
  return [...earlier, ...added];
}

/** Each by its name, by a student in it, or by its number. All where none is named. */
export function seatsNamed({ seats }: Seating, wanted: string[] = []): Seat[] {
  const named = wanted.map((word) => {
    const student = findOnRoster(
      seats.flatMap(({ students }) => students),
      { id: word, name: word },
    );
    const seat =
      seats.find(({ lab, students }) => lab === word || (student && students.includes(student))) ??
      seats.find(({ number }) => number === Number(word));
    if (seat) return seat;
    throw badInput(`There is no seat or student "${word}".`, `The seats are ${listOf(seats.map(({ lab }) => lab))}.`);
  });
  return wanted.length > 0 ? [...new Set(named)] : seats;
}

/** Those who share a seat share its result. */
export async function resultsOfSeats({ seats }: Seating): Promise<HandedIn[]> {
  const ofSeat = async ({ lab, students }: Seat): Promise<HandedIn[]> => {
    const result = (await readRecord(lab))?.result;
    return result ? students.map((student) => ({ file: lab, result: { ...result, student, written: now() } })) : [];
  };
  return (await Promise.all(seats.map(ofSeat))).flat();
}
