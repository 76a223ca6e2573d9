import type { NamedCause } from './cause.js';
import { CONFIDENCES, type Finding, isFirm, type RuleMatch, type Step } from './finding.js';

export interface CauseMatch {
  cause: NamedCause;
  match: RuleMatch;
}

const strength = ({ confidence }: RuleMatch): number => CONFIDENCES.length - CONFIDENCES.indexOf(confidence);

/** Best first, with consequences listed under their cause. Equal findings keep their order. */
export function rankFindings(matches: CauseMatch[]): Finding[] {
  const ordered = matches.toSorted((a, b) => strength(b.match) - strength(a.match));
  const roots = ordered.filter((one) => !ordered.some((other) => explains(other, one)));
  const followsFrom = (root: CauseMatch, one: CauseMatch): boolean =>
    explains(root, one) || ordered.some((between) => explains(root, between) && explains(between, one));
  const kept = ordered.filter((one) => roots.includes(one) || !roots.some((root) => followsFrom(root, one)));
  return kept.map((root) =>
    asFinding(
      root,
      ordered.filter((one) => !kept.includes(one) && followsFrom(root, one)),
    ),
  );
}

/** A possible cause has no consequences, and a fault on one node does not explain a fault on another. */
function explains({ cause, match }: CauseMatch, other: CauseMatch): boolean {
  const [mine, theirs] = [new Set(match.nodes), other.match.nodes ?? []];
  return (
    (cause.leadsTo ?? []).includes(other.cause.id) &&
    isFirm(match) &&
    strength(match) >= strength(other.match) &&
    (mine.size === 0 || theirs.every((node) => mine.has(node)))
  );
}

function asFinding({ cause, match }: CauseMatch, folded: CauseMatch[]): Finding {
  const steps = match.fix ?? cause.fix();
  return {
    cause: cause.id,
    title: cause.title,
    confidence: match.confidence,
    nodes: match.nodes ?? [],
    evidence: match.evidence,
    chain: cause.chain,
    fix: stepsAsText(steps),
    steps,
    test: cause.test,
    consequences: folded.map(({ cause: { id, title }, match: { nodes = [], evidence } }) => ({
      cause: id,
      title,
      nodes,
      evidence,
    })),
  };
}

export function stepsAsText(steps: Step[]): string {
  return steps.flatMap(({ on, to, run }) => [`On ${on}: ${to}`, ...run.map((command) => `  ${command}`)]).join('\n');
}
