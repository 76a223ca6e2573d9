import { count } from '../../util/text.js';
import type { Attempt, StudentResult } from './result.js';

export type State = 'repaired' | 'given by fix' | 'false repair' | 'stuck' | 'skipped' | 'reading' | 'not begun';

export interface Help {
  hints: number;
  diagnoses: number;
  fixes: number;
}

/** How one student did in one exercise. */
export interface Mark extends Help {
  exercise: string;
  title: string;
  state: State;
  /** Clock time from the fault until the repair, or until the result was handed in. */
  minutes?: number;
  resets: number;
  scenario?: string;
  node?: string;
  obstacle?: string;
  shortcuts: string[];
}

const STATES = {
  reading: 'reading',
  open: 'stuck',
  repaired: 'repaired',
  fixed: 'given by fix',
  skipped: 'skipped',
} as const;

export function marksOf(result: StudentResult | undefined, exercises: StudentResult['course']['exercises']): Mark[] {
  return exercises.map(({ id: exercise, title }) => {
    const attempt = result?.attempts.find((one) => one.exercise === exercise);
    if (!result || !attempt)
      return { exercise, title, state: 'not begun', hints: 0, diagnoses: 0, fixes: 0, resets: 0, shortcuts: [] };
    const { hints, diagnoses, fixes, resets, scenario, node, obstacle, shortcuts } = attempt;
    const summary = { exercise, title, state: stateOf(attempt), minutes: minutesOf(attempt, result.written) };
    return { ...summary, hints, diagnoses, fixes, resets, scenario, node, obstacle, shortcuts };
  });
}

export function describeHelp({ hints, diagnoses, fixes }: Help): string {
  const times = (amount: number, command: string): string => (amount > 1 ? `${command} ${amount} times` : command);
  return [hints && count(hints, 'hint'), diagnoses && times(diagnoses, 'diagnose'), fixes && times(fixes, 'fix')]
    .filter(Boolean)
    .join(', ');
}

function stateOf({ outcome, isShortcut }: Attempt): State {
  return isShortcut && (outcome === 'open' || outcome === 'skipped') ? 'false repair' : STATES[outcome];
}

function minutesOf({ broken, ended }: Attempt, written: string): number | undefined {
  return broken === undefined
    ? undefined
    : Math.max(0, Math.round((Date.parse(ended ?? written) - Date.parse(broken)) / 60_000));
}
