import * as z from 'zod';
import { LAB_NAME, storedSpecSchema } from '../../config/labfile/schema.js';
import { SOURCE_NAMES } from '../../config/plan/plan.js';
import { PROVIDER_NAMES } from '../../config/providers.js';
import { badInput } from '../../util/errors.js';
import { writeJson } from '../../util/files.js';
import { homeDir } from '../../util/paths.js';
import { readStored } from '../../util/stored.js';
import { listOf } from '../../util/text.js';
import type { HandedIn } from './handed-in.js';
import { readRecord } from './record.js';
import { now } from './result.js';
import { rosterIndex } from './roster-index.js';
import { idKey, type Student } from './student.js';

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
    spec: storedSpecSchema,
    provider: z.enum(PROVIDER_NAMES),
    source: z.enum(SOURCE_NAMES),
    offline: z.boolean(),
  }),
  perSeat: z.int().min(1),
  listen: z.string(),
  /** The host name or address that students connect to. */
  address: z.string(),
  firstPort: z.int(),
  handouts: z.string(),
  seats: z.array(seatSchema),
});

/** A class on one server: who has which seat, and how they connect. */
export type Seating = z.infer<typeof seatingSchema>;
export type Seat = z.infer<typeof seatSchema>;

const file = (): string => homeDir('class', 'seats.json');

export function readSeating(): Promise<Seating | undefined> {
  return readStored(
    file(),
    { version: 1, schema: seatingSchema },
    'Move the file to another folder, and remove each seat with `lab destroy`.',
  );
}

export async function requireSeating(): Promise<Seating> {
  const seating = await readSeating();
  if (seating) return seating;
  throw badInput('There are no seats.', 'Run `lab class up ROSTER` to create them.');
}

export function writeSeating(seating: Seating): Promise<void> {
  return writeJson(file(), seating, 0o600);
}

/** The students who have no seat yet. An earlier roster may have listed a student under another of their ids. */
export function withoutSeat(seats: Seat[], roster: Student[]): Student[] {
  const find = rosterIndex(roster);
  const seated = seats.flatMap(({ students }) => students);
  const ids = new Set(seated.map(({ id }) => idKey(id)));
  const matched = new Set(seated.map((student) => find(student)?.student));
  return roster.filter((student) => !ids.has(idKey(student.id)) && !matched.has(student));
}

/** Students keep their seats. New students get new seats. */
export function assignSeats(earlier: Seat[], roster: Student[], perSeat: number): Seat[] {
  const waiting = withoutSeat(earlier, roster).map(({ id, name, email }) => ({ id, name, email }));
  const last = Math.max(0, ...earlier.map(({ number }) => number));
  const added = Array.from({ length: Math.ceil(waiting.length / perSeat) }, (_, index) => ({
    number: last + index + 1,
    lab: `seat-${String(last + index + 1).padStart(2, '0')}`,
    students: waiting.slice(index * perSeat, (index + 1) * perSeat),
  }));
  return [...earlier, ...added];
}

/** Finds seats by name, by student or by number. An empty list means all seats. */
export function seatsNamed({ seats }: Seating, wanted: string[] = []): Seat[] {
  const find = rosterIndex(seats.flatMap(({ students }) => students));
  const named = wanted.map((word) => {
    const student = find({ id: word, name: word })?.student;
    const seat =
      seats.find(({ lab, students }) => lab === word || (student && students.includes(student))) ??
      seats.find(({ number }) => number === Number(word));
    if (seat) return seat;
    throw badInput(`There is no seat or student "${word}".`, `The seats are ${listOf(seats.map(({ lab }) => lab))}.`);
  });
  return wanted.length > 0 ? [...new Set(named)] : seats;
}

/** Students who share a seat share its result. */
export async function resultsOfSeats({ seats }: Seating): Promise<HandedIn[]> {
  const ofSeat = async ({ lab, students }: Seat): Promise<HandedIn[]> => {
    const result = (await readRecord(lab))?.result;
    return result ? students.map((student) => ({ file: lab, result: { ...result, student, written: now() } })) : [];
  };
  return (await Promise.all(seats.map(ofSeat))).flat();
}
