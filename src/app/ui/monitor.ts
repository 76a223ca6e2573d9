import { setTimeout as delay } from 'node:timers/promises';
import { describeError, isComplete, NOTHING_READ, type Reading } from './reading.js';

/** Where a lab is in its history. */
export interface Version {
  /** Grows when the lab starts or stops, and when an exercise starts or ends. */
  run: number;
  /** Grows with every reading that differs from the one before. */
  revision: number;
  /** The revision in which this state began. An incomplete reading on a busy host does not change it. */
  state: number;
}

export interface LabStatus {
  reading: Reading;
  version: Version;
  /** False if the reading is too old to show the current state of the lab. */
  isLive: boolean;
  /** The state in which the exercise's repair was last confirmed. */
  repairedIn: number;
}

export interface MonitorOptions {
  now?: () => number;
  /** Between two readings. */
  pauseMs?: number;
  /** Called when the last listener has left, and the last reading is done. */
  onIdle?: () => Promise<void>;
}

const HEARTBEAT_MS = 1000;
// A longer gap between heartbeats means that nobody was watching, or that this process was suspended.
const MAX_GAP_MS = 6000;
const MAX_READING_AGE_MS = 30_000;

/** Reads one lab while anyone listens, and numbers its states. All pages of a lab share one monitor. */
export class Monitor {
  readonly now: () => number;
  private readonly pauseMs: number;
  private readonly listeners = new Set<() => void>();
  private reading = NOTHING_READ;
  private version: Version = { run: 0, revision: 0, state: 0 };
  private lastComplete = { key: '', state: 0 };
  private repair = { at: 0, state: 0 };
  private readingStartedAt = -Infinity;
  private watchedSince = 0;
  private lastBeat = -Infinity;
  private heartbeat: NodeJS.Timeout | undefined;
  private isPolling = false;
  private running: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;

  constructor(
    private readonly read: () => Promise<Reading>,
    private readonly options: MonitorOptions = {},
  ) {
    this.now = options.now ?? Date.now;
    this.pauseMs = options.pauseMs ?? 1500;
  }

  get status(): LabStatus {
    const { reading, version, repair, readingStartedAt } = this;
    const isLive =
      !this.hasGap() &&
      readingStartedAt >= this.watchedSince &&
      this.now() - readingStartedAt <= MAX_READING_AGE_MS * reading.timeoutScale;
    return { reading, version, isLive, repairedIn: repair.state };
  }

  /** Calls the listener now, after each reading, and every second. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    this.heartbeat ??= setInterval(() => this.beat(), HEARTBEAT_MS);
    this.beat();
    if (!this.isPolling) void this.poll();
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size > 0) return;
      clearInterval(this.heartbeat);
      this.heartbeat = undefined;
    };
  }

  /** Waits for a reading that starts after this call. Readings never overlap, and callers share the next one. */
  refresh(): Promise<void> {
    this.queued ??= this.running.then(() => {
      this.queued = undefined;
      this.running = this.takeReading();
      return this.running;
    });
    return this.queued;
  }

  private async poll(): Promise<void> {
    this.isPolling = true;
    while (this.listeners.size > 0) {
      await this.refresh();
      await delay(this.pauseMs * this.reading.timeoutScale, undefined, { ref: false });
    }
    this.isPolling = false;
    this.running = this.running.then(this.options.onIdle);
  }

  private async takeReading(): Promise<void> {
    const startedAt = this.now();
    const reading = await this.read().catch((error: unknown) => ({ ...NOTHING_READ, error: describeError(error) }));
    this.version = this.versionOf(reading);
    const { state } = this.version;
    if (isComplete(reading)) this.lastComplete = { key: stateKey(reading), state };
    if (reading.exercise?.repairedAt && reading.exercise.repairedAt !== this.repair.at)
      this.repair = { at: reading.exercise.repairedAt, state };
    this.reading = reading;
    this.readingStartedAt = startedAt;
    this.beat();
  }

  private versionOf(reading: Reading): Version {
    const key = stateKey(reading);
    if (key === stateKey(this.reading)) return this.version;
    const run = this.version.run + Number(runKey(reading) !== runKey(this.reading));
    const revision = this.version.revision + 1;
    const isUnchanged = run === this.version.run && key === this.lastComplete.key;
    return { run, revision, state: isUnchanged ? this.lastComplete.state : revision };
  }

  private beat(): void {
    if (this.hasGap()) this.watchedSince = this.now();
    this.lastBeat = this.now();
    for (const listener of this.listeners) listener();
  }

  /** The clock may also have been set back. */
  private hasGap(): boolean {
    const gap = this.now() - this.lastBeat;
    return gap < 0 || gap > MAX_GAP_MS;
  }
}

function runKey({ power, exercise }: Reading): string {
  return JSON.stringify([power, exercise?.posts, exercise?.repairedAt !== undefined]);
}

/** A hint or a running command does not change the lab by itself. */
function stateKey(reading: Reading): string {
  return JSON.stringify([runKey(reading), reading.picture, reading.matrix, reading.apiAnswers, reading.settings]);
}
