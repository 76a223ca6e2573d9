import type { About } from './about.js';
import { CONFIDENCES, type Finding, isFirm, type RuleMatch, type Step } from './finding.js';

export interface Sighted {
  cause: About;
  sighting: RuleMatch;
}

const strength = ({ confidence }: RuleMatch): number => CONFIDENCES.length - CONFIDENCES.indexOf(confidence);

/** Best first, with consequences folded under their cause. Equals keep the order in which they were given. */
export function rankFindings(sighted: Sighted[]): Finding[] {
  const ordered = sighted.toSorted((a, b) => strength(b.sighting) - strength(a.sighting));
  const roots = ordered.filter((one) => !ordered.some((other) => explains(other, one)));
  const followsFrom = (root: Sighted, one: Sighted): boolean =>
    explains(root, one) || ordered.some((between) => explains(root, between) && explains(between, one));
  const kept = ordered.filter((one) => roots.includes(one) || !roots.some((root) => followsFrom(root, one)));
  return kept.map((root) =>
    asFinding(
      root,
      ordered.filter((one) => !kept.includes(one) && followsFrom(root, one)),
    ),
  );
}

/** A mere suspicion swallows nothing, and a fault on one node does not account for another node's. */
function explains({ cause, sighting }: Sighted, other: Sighted): boolean {
  const [mine, theirs] = [new Set(sighting.nodes), other.sighting.nodes ?? []];
  return (
    (cause.leadsTo ?? []).includes(other.cause.id) &&
    isFirm(sighting) &&
    strength(sighting) >= strength(other.sighting) &&
    (mine.size === 0 || theirs.every((node) => mine.has(node)))
  );
}

function asFinding({ cause, sighting }: Sighted, folded: Sighted[]): Finding {
  const steps = sighting.fix ?? cause.fix;
  return {
    cause: cause.id,
    title: cause.title,
    confidence: sighting.confidence,
    nodes: sighting.nodes ?? [],
    evidence: sighting.evidence,
    chain: cause.chain,
    fix: stepsAsText(steps),
    steps,
    test: cause.test,
    consequences: folded.map(({ cause: { id, title }, sighting: { nodes = [], evidence } }) => ({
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
