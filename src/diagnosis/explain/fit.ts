import type { Cause } from '../causes/cause.js';
import type { Evidence, RuleMatch } from '../causes/finding.js';
import { likely, possible } from '../causes/post-rule.js';
import type { Circumstance } from '../post/circumstances.js';
import type { Post } from '../post/post.js';
import { asserting } from '../post/prose.js';
import type { Symptom } from '../post/symptoms.js';

export interface Fit {
  /** Only the order of two odds means anything. */
  odds: number;
  evidence: Evidence[];
}

/** How well a cause accounts for a post's symptoms, in its circumstances. */
export function fitOf({ prior }: Cause, post: Post): Fit {
  const { fits = {}, clues = {} } = prior ?? {};
  const fitting = (Object.keys(fits) as Symptom[]).filter((symptom) => post.symptoms[symptom].length > 0);
  const met = (Object.entries(clues) as [Circumstance, number][]).filter(
    ([name]) => post.circumstances[name].length > 0,
  );
  const share = fitting.reduce((sum, symptom) => sum + (fits[symptom] ?? 0), 0);
  return {
    odds: met.reduce((odds, [, factor]) => odds * factor, share),
    evidence: [
      ...fitting.flatMap((symptom) => post.symptoms[symptom].slice(0, 1)),
      ...met.flatMap(([name, factor]) => (factor > 1 ? post.circumstances[name].slice(0, 1) : [])),
    ],
  };
}

/** Where the author describes the fault, it is likely if the symptoms fit it. */
export function describedIn(cause: Cause, post: Post): RuleMatch | undefined {
  const claim = cause.prior?.inWords;
  const described = claim && post.isOnTopic ? asserting(post.sentences, claim) : [];
  const { odds, evidence } = fitOf(cause, post);
  return likely(described, odds > 0 ? evidence : []) ?? possible(described);
}
