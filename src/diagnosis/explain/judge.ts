import type { Cause } from '../causes/cause.js';
import { type Finding, isFirm, type RuleMatch } from '../causes/finding.js';
import { CAUSES } from '../causes/index.js';
import { distinct } from '../causes/post-rule.js';
import { rankFindings } from '../causes/rank.js';
import type { Post } from '../post/post.js';
import { fixedFor } from './blanks.js';
import { withRepairsAsNotes } from './repaired.js';
import { describedIn, fitOf } from './rivals.js';

interface Candidate {
  cause: Cause;
  sighting: RuleMatch;
  odds: number;
}

/** What a rule's own suspicion counts for, beside causes that only fit the symptoms. */
const ODDS_OF_A_SUSPICION = 3;
const LEAST_ODDS = 1;
const MOST_RIVALS = 4;
const MOST_RIVALS_OF_A_LIKELY_CAUSE = 2;

/** The findings about one cluster: what the rules see, then the rivals, then what is harmless. */
export function judge(post: Post): Finding[] {
  const seen = seenIn(post);
  const found = ranked(seen, post);
  // Guesses are ranked apart, so that none is folded under a cause as something that was seen.
  const suspicions = seen.filter(({ cause }) =>
    found.some((one) => one.cause === cause.id && one.confidence === 'possible'),
  );
  const rivals = ranked([...suspicions, ...rivalsBeside(seen, post)], post);
  const isAccountedFor = seen.some(({ sighting, odds }) => isFirm(sighting) && odds > ODDS_OF_A_SUSPICION);
  return [
    ...found.filter(isFirm),
    ...rivals.slice(0, isAccountedFor ? MOST_RIVALS_OF_A_LIKELY_CAUSE : MOST_RIVALS),
    ...found.filter(({ confidence }) => confidence === 'note'),
  ];
}

function seenIn(post: Post): Candidate[] {
  const seen = CAUSES.flatMap((cause) => {
    const sightings = [cause.inPost(post), describedIn(cause, post)].filter((one) => one !== undefined);
    const sighting = sightings.find(isFirm) ?? sightings[0];
    return sighting ? [{ cause, sighting, odds: fitOf(cause, post).odds + ODDS_OF_A_SUSPICION }] : [];
  });
  return withRepairsAsNotes(seen, post);
}

/** Among equally sure findings, the one that fits the symptoms best comes first. */
function ranked(candidates: Candidate[], post: Post): Finding[] {
  const byOdds = candidates.toSorted((a, b) => b.odds - a.odds);
  return rankFindings(byOdds.map(({ cause, sighting }) => ({ cause: fixedFor(cause, post), sighting })));
}

function rivalsBeside(seen: Candidate[], post: Post): Candidate[] {
  // Once something is certain, vague symptoms are far more often its doing than a second fault's.
  if (seen.some(({ sighting }) => sighting.confidence === 'certain')) return [];
  return CAUSES.filter((cause) => !seen.some((one) => one.cause === cause)).flatMap((cause) => {
    const { odds, evidence } = fitOf(cause, post);
    return odds < LEAST_ODDS
      ? []
      : [{ cause, odds, sighting: { confidence: 'possible', evidence: distinct(evidence) } }];
  });
}
