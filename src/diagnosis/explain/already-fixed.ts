import type { Evidence, RuleMatch } from '../causes/finding.js';
import { because, showing } from '../causes/post-rule.js';
import { anyOf } from '../post/patterns.js';
import type { Post } from '../post/post.js';

const MOVED_ON = anyOf(
  /\b(?:I|we)(?:'ve| have)? (?:fixed|solved|resolved|got past|sorted out) (?:that|this|it)\b/i,
  /\b(?:that|this|it)(?: \w+)? (?:is|was|got|has been) (?:now )?(?:fixed|solved|resolved|gone)\b|\bwent away\b/i,
  /\bafter (?:fixing|solving)\b|\b(?:that|which) (?:fixed|solved) (?:it|that)\b/i,
  /\bnow (?:I(?:'m| am)? (?:get|see|have)|it (?:fails|says)).{0,20}\b(?:different|another|new|instead)\b/i,
);

const DOUBT = /\b(?:not|never|thought|how)\b|n't|\?/i;

/** An error that the author says is fixed becomes a note, if another error follows. */
export function withFixedErrorsAsNotes<Seen extends { match: RuleMatch }>(seen: Seen[], post: Post): Seen[] {
  const turn = post.sentences.findLast(
    ({ text }) => MOVED_ON.test(text) && !DOUBT.test(text.split(/,| but /)[0] ?? ''),
  );
  const isLater = ({ line = 0 }: Evidence): boolean => turn !== undefined && line >= turn.line;
  if (![...showing(post), ...seen.flatMap(({ match }) => match.evidence)].some(isLater)) return seen;

  return seen.map((one) => {
    const { confidence, evidence } = one.match;
    if (confidence !== 'certain' || evidence.some(isLater)) return one;
    return {
      ...one,
      match: { confidence: 'note', evidence: [...evidence, ...because('The author says that this is already fixed.')] },
    };
  });
}
