import type { CheckResult } from '../../cluster/checks/check.js';
import type { Assignment } from '../../teaching/assignment.js';
import { asLabError } from '../../util/errors.js';
import { redact } from '../../util/redact.js';
import type { Picture } from '../picture/picture.js';

/** What was read from a lab at one time. It is plain data. */
export interface Reading {
  power: 'running' | 'paused' | 'halted' | 'destroyed' | 'unknown';
  /** Why the power is unknown. */
  error?: string;
  /** The lab command that is using the lab, such as "up". */
  command?: string;
  picture?: Picture;
  /** A missing cell is unknown. */
  matrix: NonNullable<CheckResult['matrix']>;
  apiAnswers: boolean;
  /** Changes when something changes that the page does not draw, such as a route or a firewall rule. */
  settings: string;
  exercise?: ExerciseReading;
  /** The factor on every timeout in this lab. */
  timeoutScale: number;
}

export interface ExerciseReading {
  title: string;
  kind: Assignment['kind'];
  posts: string[];
  hints: string[];
  hintsLeft: number;
  /** When the repair was last confirmed, in milliseconds. Absent while the exercise is open. */
  repairedAt?: number;
}

export const NOTHING_READ: Reading = { power: 'unknown', matrix: {}, apiAnswers: false, settings: '', timeoutScale: 1 };

/** Whether the API server and every node answered, and every cell was tested. */
export function isComplete(reading: Reading): boolean {
  const isRead = reading.picture?.nodes.every(({ status }) => !status) ?? false;
  return reading.apiAnswers && isRead && !cellsOf(reading).includes('unknown');
}

/** Whether everything that the page tests is known to work. */
export function isWorking(reading: Reading): boolean {
  return isComplete(reading) && !cellsOf(reading).includes('fail');
}

function cellsOf({ picture, matrix }: Reading): string[] {
  const names = picture?.nodes.map(({ name }) => name) ?? [];
  return names.flatMap((from) => names.map((to) => matrix[from]?.[to] ?? 'unknown'));
}

/** An error as one text with no secrets. */
export function describeError(error: unknown): string {
  const { message, advice } = asLabError(error);
  return redact([message, ...advice].join(' '));
}
