import { createLogUpdate } from 'log-update';
import type { Note, Progress } from '../../util/progress.js';
import { printable } from '../../util/text.js';
import { LogFile } from '../actions/log-file.js';
import { mark } from './style.js';

interface RunningStep {
  title: string;
  began: number;
  status: string;
  lastShown: number;
}

const PLAIN_STATUS_EVERY_MS = 10_000;

/** Progress on standard error: a live list on a terminal, plain lines elsewhere. All of it also goes to the log. */
export class Reporter implements Progress {
  readonly logFile = new LogFile();
  readonly log = this.logFile.add;
  private readonly running = new Set<RunningStep>();
  // A serial console reports no size, and nothing could be drawn in that.
  private readonly live =
    process.stderr.isTTY && process.stderr.rows > 0 && process.env.TERM !== 'dumb'
      ? createLogUpdate(process.stderr)
      : undefined;

  readonly say = (line: string): void => {
    this.live?.clear();
    process.stderr.write(`${printable(line)}\n`);
    this.log(line);
    this.draw();
  };

  readonly step = async <T>(title: string, work: (note: Note) => Promise<T>): Promise<T> => {
    const began = performance.now();
    const step = { title: printable(title), began, status: '', lastShown: began };
    this.running.add(step);
    if (this.live) this.log(`${title} ...`);
    else this.say(`${title} ...`);
    const ticker = setInterval(() => this.draw(), 200).unref();
    let outcome: 'pass' | 'fail' = 'fail';
    try {
      const result = await work((status) => this.note(step, status));
      outcome = 'pass';
      return result;
    } finally {
      clearInterval(ticker);
      this.running.delete(step);
      this.finish(step, outcome);
    }
  };

  private note(step: RunningStep, status: string): void {
    step.status = printable(status);
    if (this.live || performance.now() - step.lastShown < PLAIN_STATUS_EVERY_MS) return;
    step.lastShown = performance.now();
    this.say(`${step.title}: ${status}`);
  }

  private finish(step: RunningStep, outcome: 'pass' | 'fail'): void {
    const plain = `${step.title}: ${outcome === 'pass' ? 'done' : 'failed'} (${elapsed(step, 1)})`;
    this.live?.clear();
    process.stderr.write(`${this.live ? `${mark(outcome)} ${step.title} (${elapsed(step, 1)})` : plain}\n`);
    this.log(plain);
    this.draw();
  }

  private draw(): void {
    const rows = [...this.running].map(
      (step) => `· ${step.title} (${elapsed(step, 0)})${step.status && `: ${step.status}`}`,
    );
    if (rows.length > 0) this.live?.(rows.join('\n'));
    else this.live?.done();
  }
}

function elapsed({ began }: RunningStep, digits: number): string {
  return `${((performance.now() - began) / 1000).toFixed(digits)} s`;
}
