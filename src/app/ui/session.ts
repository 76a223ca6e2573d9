import type { Trace } from '../../cluster/trace/index.js';
import type { Diagnosis } from '../../diagnosis/diagnose/index.js';
import type { LabStatus, Monitor, Version } from './monitor.js';
import { describeError, isWorking, type Reading } from './reading.js';

export interface Cell {
  from: string;
  to: string;
}

/** What a page can do in its lab. */
export interface LabActions {
  trace(cell: Cell): Promise<Trace>;
  diagnose(): Promise<Diagnosis>;
  /** Adds one diagnosis to the student's record. */
  countDiagnosis(): Promise<void>;
  hint(): Promise<void>;
}

/** The answer to a click. `old` is a result that may be out of date. */
export type Answer<T> = { click: number } & (
  | { state: 'pending' }
  | { state: 'failed'; error: string }
  | { state: 'current' | 'old'; value: T; time: number }
);

/** Everything that one page shows. */
export interface View {
  reading: Reading;
  isLive: boolean;
  /** Absent unless the exercise was repaired. */
  repair?: 'current' | 'old';
  trace?: Answer<Trace> & { cell: Cell };
  diagnosis?: Answer<Diagnosis>;
  hint?: Answer<void>;
}

interface Slot<T> {
  click: number;
  outcome?: { version: Version; time: number } & ({ value: T } | { error: string });
}

const MAX_ATTEMPTS = 3;
// The monitor does not see every change, such as an edited ConfigMap.
const MAX_RESULT_AGE_MS = 10 * 60_000;

/**
 * The results that one page has asked for. Each keeps the version of the lab in which it was made. `click` is the
 * page's own count of its clicks, so the last click wins even if requests arrive out of order.
 */
export class Session {
  private readonly listeners = new Set<() => void>();
  private readonly traced: Slot<Trace> & { cell?: Cell } = { click: 0 };
  private readonly diagnosed: Slot<Diagnosis> = { click: 0 };
  private readonly hinted: Slot<void> = { click: 0 };

  constructor(
    private readonly monitor: Monitor,
    private readonly actions: LabActions,
  ) {}

  /** Calls the listener whenever the view may have changed, and every second. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    const unsubscribe = this.monitor.subscribe(listener);
    return () => {
      this.listeners.delete(listener);
      unsubscribe();
    };
  }

  trace(click: number, cell: Cell): Promise<void> {
    if (click > this.traced.click) this.traced.cell = cell;
    return this.ask(this.traced, click, MAX_ATTEMPTS, () => this.actions.trace(cell));
  }

  diagnose(click: number): Promise<void> {
    let counted: Promise<void> | undefined;
    return this.ask(this.diagnosed, click, MAX_ATTEMPTS, async () => {
      const diagnosis = await this.actions.diagnose();
      counted ??= this.actions.countDiagnosis();
      await counted;
      return diagnosis;
    });
  }

  hint(click: number): Promise<void> {
    return this.ask(this.hinted, click, 1, async () => {
      await this.actions.hint();
      await this.monitor.refresh();
    });
  }

  view(status = this.monitor.status): View {
    const { reading, isLive, version, repairedIn } = status;
    const { cell } = this.traced;
    const trace = this.answer(this.traced, status);
    const isRepairCurrent = isLive && repairedIn === version.state && isWorking(reading);
    return {
      reading,
      isLive,
      repair: reading.exercise?.repairedAt === undefined ? undefined : isRepairCurrent ? 'current' : 'old',
      trace: trace && cell && { ...trace, cell },
      diagnosis: this.answer(this.diagnosed, status),
      hint: this.answer(this.hinted, status),
    };
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }

  /** Work that overlaps a change of the lab may have seen either state, so it is done again. */
  private async ask<T>(slot: Slot<T>, click: number, attempts: number, work: () => Promise<T>): Promise<void> {
    if (click <= slot.click) return;
    slot.click = click;
    slot.outcome = undefined;
    this.notify();
    for (let attempt = 1; !slot.outcome; attempt++) {
      const { version } = this.monitor.status;
      const [result] = await Promise.all([
        work().then(
          (value) => ({ value }),
          (error: unknown) => ({ error: describeError(error) }),
        ),
        // The lab may have changed just before the click.
        this.monitor.refresh(),
      ]);
      if (slot.click !== click) return;
      if (attempt === attempts || version.revision === this.monitor.status.version.revision)
        slot.outcome = { ...result, version, time: this.monitor.now() };
    }
    this.notify();
  }

  /** An old result stays until its run ends, because a student may be typing its fix. An old error is removed immediately. */
  private answer<T>({ click, outcome }: Slot<T>, { version, isLive }: LabStatus): Answer<T> | undefined {
    if (click === 0) return undefined;
    if (!outcome) return { click, state: 'pending' };
    const { time } = outcome;
    const holdsFor = (scope: keyof Version): boolean => outcome.version[scope] === version[scope];
    const isRecent = isLive && this.monitor.now() - time <= MAX_RESULT_AGE_MS;
    if ('error' in outcome)
      return isRecent && holdsFor('revision') ? { click, state: 'failed', error: outcome.error } : undefined;
    if (!holdsFor('run')) return undefined;
    return { click, state: isRecent && holdsFor('state') ? 'current' : 'old', value: outcome.value, time };
  }
}
