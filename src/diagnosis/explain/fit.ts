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

/** How well a cause explains a post's symptoms, in its circumstances. */
export function fitOf({ prior }: Cause, post: Post): Fit {
  const { fits = {}, ownSymptom, clues = {}, wordClues = [] } = prior ?? {};
  const symptoms = present([
    ...(ownSymptom && post.isOnTopic ? [{ quotes: ownSymptom.find(post), weight: ownSymptom.fit }] : []),
    ...Object.entries(fits).map(([name, weight]) => ({ quotes: post.symptoms[name as Symptom], weight })),
  ]);
  const factors = present([
    ...wordClues.map(([words, weight]) => ({ quotes: post.written(words), weight })),
    ...Object.entries(clues).map(([name, weight]) => ({ quotes: post.circumstances[name as Circumstance], weight })),
  ]);
  const sum = symptoms.reduce((total, { weight }) => total + weight, 0);
  return {
    odds: factors.reduce((odds, { weight }) => odds * weight, sum),
    evidence: [...symptoms, ...factors.filter(({ weight }) => weight > 1)].flatMap(({ quotes }) => quotes.slice(0, 1)),
  };
}

const present = <T extends { quotes: Evidence[] }>(all: T[]): T[] => all.filter(({ quotes }) => quotes.length > 0);

/** Where the author describes the fault, it is likely if the symptoms fit it. */
export function describedIn(cause: Cause, post: Post): RuleMatch | undefined {
  const claim = cause.prior?.inWords;
  const described = claim && post.isOnTopic ? asserting(post.sentences, claim) : [];
  const { odds, evidence } = fitOf(cause, post);
  return likely(described, odds > 0 ? evidence : []) ?? possible(described);
}
