import type { Client } from 'ssh2';
import { Lab } from '../../../cluster/lab/lab.js';
import { commandUsingLab } from '../../../cluster/lab/state.js';
import { connect } from '../../../machines/remote/connect.js';
import type { Course } from '../../../teaching/class/course.js';
import type { Seat } from '../../../teaching/class/seating.js';
import type { Context } from '../../actions/context.js';
import { describeFailure } from '../../actions/on-seats.js';
import { NO_SEAT, readSeatState, type SeatState, stampOfSeat } from '../../actions/seat-state.js';
import { JobQueue, type JobRunner } from './job-queue.js';
import { LivePicture } from './live-picture.js';
import { type Role, Terminal } from './terminal.js';

const CONNECT_SECONDS = 10;

/** What the server holds for one seat. Only its terminals end with the server: all else is read from files. */
export class LiveSeat {
  readonly jobs: JobQueue;
  readonly picture: LivePicture;
  /** The open pages of its students. Each is called after a change, and every second. */
  readonly pages = new Set<() => void>();
  state: SeatState = NO_SEAT;
  /** Why the state cannot be read. It is not for the student. */
  error: string | undefined;
  /** A command of the teacher is changing the seat. */
  isLocked = false;
  private readonly terminals = new Map<string, Terminal>();
  private stamp = '';
  private reading = Promise.resolve();

  constructor(
    readonly seat: Seat,
    private readonly course: () => Course,
    runner: JobRunner,
    private readonly context: Context,
  ) {
    this.jobs = new JobQueue(seat, runner, { onChange: () => this.notify(), afterJob: () => this.refresh() });
    this.picture = new LivePicture(seat.lab, context);
  }

  get isBusy(): boolean {
    return this.isLocked || this.jobs.activity !== undefined;
  }

  /** Readings never overlap, so an older one cannot replace a newer one. It never throws. */
  refresh(): Promise<void> {
    this.reading = this.reading
      .then(() => this.read())
      .catch((error: unknown) => {
        Object.assign(this, { state: NO_SEAT, stamp: '', error: describeFailure(error) });
      });
    return this.reading;
  }

  notify(): void {
    for (const page of this.pages) page();
  }

  /** Undefined if the seat has no such node. */
  terminalOn(node: string): Terminal | undefined {
    if (!this.state.nodes.includes(node)) return undefined;
    const terminal = this.terminals.get(node) ?? new Terminal(() => this.connectTo(node));
    this.terminals.set(node, terminal);
    return terminal;
  }

  nodesWith(role: Role): string[] {
    return [...this.terminals].filter(([, terminal]) => terminal.has(role)).map(([node]) => node);
  }

  /** The node on which a student typed last. */
  get activeNode(): string | undefined {
    const usedAt = (node: string): number => this.terminals.get(node)?.usedAt ?? 0;
    return this.state.nodes.toSorted((a, b) => usedAt(b) - usedAt(a))[0];
  }

  /** Also forgets their output. */
  endTerminals(): void {
    for (const terminal of this.terminals.values()) terminal.end();
    this.terminals.clear();
  }

  /** The lab is opened each time, because its ports may change when it boots. */
  private async connectTo(node: string): Promise<Client> {
    const lab = await Lab.open(this.seat.lab, this.context);
    return (await connect(lab.sshTarget(node), lab.scaled(CONNECT_SECONDS))).connection as Client;
  }

  private async read(): Promise<void> {
    const [stamp, command] = await Promise.all([stampOfSeat(this.seat), commandUsingLab(this.seat.lab)]);
    this.isLocked = command !== undefined;
    if (stamp === this.stamp) return;
    this.state = await readSeatState(this.course(), this.seat, this.context);
    Object.assign(this, { stamp, error: undefined });
    // The command line has changed the seat since that job.
    this.jobs.last = undefined;
  }
}
