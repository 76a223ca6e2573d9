import { type Circumstance, circumstancesIn } from './circumstances.js';
import type { Line } from './lines.js';
import { type Observed, observe } from './observed.js';
import type { Quote } from './search.js';
import { type Symptom, symptomsIn } from './symptoms.js';

/** The facts in what one person wrote about one cluster. Each list is empty where the text is silent. */
export interface Post extends Observed {
  symptoms: Record<Symptom, Quote[]>;
  circumstances: Record<Circumstance, Quote[]>;
}

export function postOf(lines: Line[]): Post {
  const seen = observe(lines);
  return { ...seen, symptoms: symptomsIn(seen), circumstances: circumstancesIn(seen) };
}
