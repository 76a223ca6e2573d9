import { setTimeout as delay } from 'node:timers/promises';
import { type Access, changeAccess, codeOfSeat, plainCode, readAccess } from '../../../teaching/class/access.js';
import { type Course, parseCourse } from '../../../teaching/class/course.js';
import { unfinishedJob } from '../../../teaching/class/seat-notes.js';
import { requireSeating, type Seat, type Seating } from '../../../teaching/class/seating.js';
import type { Context } from '../../actions/context.js';
import { describeFailure } from '../../actions/on-seats.js';
import { isSecret } from '../http.js';
import type { JobRunner } from './job-queue.js';
import { LiveSeat } from './live-seat.js';
import { Visitor } from './visitor.js';

const TICK_MS = 1000;

/** The seats, and who may use them. It follows lab's files, so the command line works beside the server. */
export class Classroom {
  /** The teacher's open pages. Each is called every second. */
  readonly pages = new Set<() => void>();
  seats: LiveSeat[] = [];
  course: Course;
  /** By plain code. */
  private visitors = new Map<string, Visitor>();
  private reading = Promise.resolve();
  private isOpen = true;

  private constructor(
    public seating: Seating,
    public access: Access,
    private readonly runner: JobRunner,
    readonly context: Context,
  ) {
    this.course = parseCourse(seating.course);
    this.admit();
  }

  static async read(runner: JobRunner, context: Context): Promise<Classroom> {
    const seating = await requireSeating();
    return new Classroom(seating, await changeAccess(seating.seats), runner, context);
  }

  /** Finishes the jobs of an earlier server, and follows the files until `close`. */
  async open(): Promise<void> {
    for (const { seat, jobs } of this.seats) {
      const job = await unfinishedJob(seat);
      if (job) await jobs.add(job);
    }
    void this.follow();
  }

  close(): void {
    this.isOpen = false;
    for (const visitor of this.visitors.values()) visitor.dismiss();
  }

  visitorWith(code: string): Visitor | undefined {
    const given = plainCode(code);
    return [...this.visitors].find(([known]) => isSecret(given, known))?.[1];
  }

  /** Reads the seats and the codes again. */
  refresh(): Promise<void> {
    const reading = this.reading.then(() => this.readFiles());
    this.reading = reading.catch(() => {});
    return reading;
  }

  /** Brings the open pages up to date. A seat that nobody looks at is not read. */
  async notify(): Promise<void> {
    const shown = this.seats.filter(({ pages }) => pages.size + this.pages.size > 0);
    await Promise.all(shown.map((seat) => seat.refresh().then(() => seat.notify())));
    for (const page of this.pages) page();
  }

  private async follow(): Promise<void> {
    let lastFailure = '';
    while (this.isOpen) {
      const failure = await this.refresh().then(() => '', describeFailure);
      if (failure && failure !== lastFailure) this.context.progress.say(failure);
      lastFailure = failure;
      await this.notify();
      await delay(TICK_MS, undefined, { ref: false });
    }
  }

  private async readFiles(): Promise<void> {
    const [seating, access] = await Promise.all([requireSeating(), readAccess()]);
    const hasAllCodes = access && seating.seats.every((seat) => codeOfSeat(access, seat));
    this.access = hasAllCodes ? access : await changeAccess(seating.seats);
    if (seating.course.text !== this.seating.course.text) this.course = parseCourse(seating.course);
    this.seating = seating;
    this.admit();
  }

  /** Whoever has a code that is no longer valid loses their connections and terminals. */
  private admit(): void {
    const known = new Map(this.seats.map((live) => [JSON.stringify(live.seat), live]));
    const liveSeatOf = (seat: Seat): LiveSeat =>
      known.get(JSON.stringify(seat)) ?? new LiveSeat(seat, () => this.course, this.runner, this.context);
    this.seats = this.seating.seats.map(liveSeatOf);

    const earlier = this.visitors;
    const entryFor = (code: string, seat?: LiveSeat): [string, Visitor] => {
      const visitor = earlier.get(plainCode(code));
      return [plainCode(code), visitor && visitor.seat === seat ? visitor : new Visitor(seat)];
    };
    this.visitors = new Map([
      entryFor(this.access.teacher),
      ...this.seats.map((live) => entryFor(codeOfSeat(this.access, live.seat) as string, live)),
    ]);
    for (const [code, visitor] of earlier) if (this.visitors.get(code) !== visitor) visitor.dismiss();
  }
}
