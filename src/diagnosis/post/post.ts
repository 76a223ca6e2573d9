import { type Circumstance, circumstancesIn } from './circumstances.js';
import type { Line } from './lines.js';
import { type Observed, observe } from './observed.js';
import type { Quote } from './search.js';
import { type Symptom, symptomsIn } from './symptoms.js';

/** The facts in what one person wrote about one cluster. Each list is empty if the text does not mention it. */
export interface Post extends Observed {
  symptoms: Record<Symptom, Quote[]>;
  /** Those that only one cause has. */
  otherSymptoms: Quote[];
  circumstances: Record<Circumstance, Quote[]>;
}

export type FindQuotes = (seen: Observed) => Quote[];

export function postOf(lines: Line[], finders: FindQuotes[]): Post {
  const seen = observe(lines);
  const otherSymptoms = seen.isOnTopic ? finders.flatMap((find) => find(seen)) : [];
  return { ...seen, otherSymptoms, symptoms: symptomsIn(seen), circumstances: circumstancesIn(seen) };
}
