import { randomInt } from 'node:crypto';
import * as z from 'zod';
import { writeJson } from '../../util/files.js';
import { withLock } from '../../util/lock.js';
import { homeDir } from '../../util/paths.js';
import { readStored } from '../../util/stored.js';
import type { Seat } from './seating.js';

// Crockford's Base32, which has no letter that looks like a digit.
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
// 60 bits are too many to guess. So nobody is locked out for wrong guesses, and a class can share one address.
const [SEAT_GROUPS, TEACHER_GROUPS] = [3, 6];

export const PACES = ['teacher', 'own'] as const;

const codeSchema = z.string().regex(/^[0-9A-Z]{4}(-[0-9A-Z]{4}){2,}$/);
const accessSchema = z.object({
  version: z.literal(1),
  teacher: codeSchema,
  /** Who starts the next exercise. */
  pace: z.enum(PACES),
  /** By the seat's lab. */
  seats: z.record(z.string(), z.object({ student: z.string(), code: codeSchema })),
});

/** The join codes of the class server. A link is the server's address and a code. */
export type Access = z.infer<typeof accessSchema>;

const file = (): string => homeDir('class', 'access.json');

export function readAccess(): Promise<Access | undefined> {
  return readStored(file(), { version: 1, schema: accessSchema }, 'Delete it. Everyone then gets a new link.');
}

/** Also gives a code to each of `seats` that has none. */
export function changeAccess(seats: Seat[], change: (access: Access) => void = () => {}): Promise<Access> {
  return withLock(
    homeDir('locks', 'class.access'),
    () => {},
    async () => {
      const access = (await readAccess()) ?? { version: 1, teacher: newTeacherCode(), pace: 'teacher', seats: {} };
      change(access);
      for (const seat of seats.filter((one) => !codeOfSeat(access, one)))
        access.seats[seat.lab] = { student: ownerOf(seat), code: newCode(SEAT_GROUPS) };
      await writeJson(file(), access, 0o600);
      return access;
    },
  );
}

/** The code from an earlier class does not open the seat of another student. */
export function codeOfSeat({ seats }: Access, seat: Seat): string | undefined {
  const entry = seats[seat.lab];
  return entry?.student === ownerOf(seat) ? entry.code : undefined;
}

export function newTeacherCode(): string {
  return newCode(TEACHER_GROUPS);
}

/** Equal for all the ways in which a student may type one code. */
export function plainCode(typed: string): string {
  return typed
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, '')
    .replace(/[IL]/g, '1')
    .replaceAll('O', '0');
}

function newCode(groups: number): string {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  return Array.from({ length: groups }, group).join('-');
}

function ownerOf({ students }: Seat): string {
  return students.map(({ id }) => id).join('\n');
}
