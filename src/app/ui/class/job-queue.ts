import type { LimitFunction } from 'p-limit';
import { forgetJob, rememberJob, type SeatJob } from '../../../teaching/class/seat-notes.js';
import type { Seat } from '../../../teaching/class/seating.js';
import type { Note } from '../../../util/progress.js';
import type { JobResult } from '../../actions/seat-jobs.js';

export interface JobRunner {
  run(seat: Seat, job: SeatJob, note: Note): Promise<JobResult>;
  /** Shared by all seats. A job that may restore a seat waits for its turn. A grade or a hint never waits. */
  turns: LimitFunction;
}

export interface Activity {
  kind: SeatJob['kind'];
  /** Absent while the job waits for its turn. Only the steps of a grade are for the student. */
  step?: string;
}

/** Runs the jobs of one seat, one at a time. Each is stored until it is done, so that a new server can finish it. */
export class JobQueue {
  last: (JobResult & { job: SeatJob }) | undefined;
  private running: Activity | undefined;
  private waiting: SeatJob | undefined;
  private saved = Promise.resolve();

  constructor(
    private readonly seat: Seat,
    private readonly runner: JobRunner,
    /** `afterJob` finishes before the job counts as done. */
    private readonly hooks: { onChange(): void; afterJob(): Promise<void> },
  ) {}

  get activity(): Activity | undefined {
    return this.running ?? (this.waiting && { kind: this.waiting.kind });
  }

  /** The job replaces one that has not started. It resolves when the job is stored. */
  add(job: SeatJob): Promise<void> {
    const isIdle = !this.activity;
    this.waiting = job;
    this.last = undefined;
    this.saved = rememberJob(this.seat, job);
    if (isIdle) void this.runAll();
    this.hooks.onChange();
    return this.saved;
  }

  private async runAll(): Promise<void> {
    while (this.waiting) {
      const isQuick = ['grade', 'hint'].includes(this.waiting.kind);
      await (isQuick ? this.runNext() : this.runner.turns(() => this.runNext()));
      this.running = undefined;
      this.hooks.onChange();
    }
  }

  private async runNext(): Promise<void> {
    const job = this.waiting as SeatJob;
    const note: Note = (step) => {
      this.running = { kind: job.kind, step };
      this.hooks.onChange();
    };
    this.waiting = undefined;
    note('');
    // On a full disk, the job itself fails with a better message.
    await this.saved.catch(() => {});
    const result = await this.runner.run(this.seat, job, note);
    if (!this.waiting) await forgetJob(this.seat).catch(() => {});
    await this.hooks.afterJob();
    this.last = { ...result, job };
  }
}
