import { CONFIDENCES, type Confidence, type Finding, isFirm } from '../causes/finding.js';
import { splitByAuthor } from '../post/authors.js';
import { withoutOldEvents } from '../post/events.js';
import { linesOf } from '../post/lines.js';
import { type Post, postOf } from '../post/post.js';
import { findingsIn } from './findings.js';

export interface Explanation {
  /** Best first. */
  findings: Finding[];
  /** False where the best is only one of several causes that fit, or there is none. */
  decided: boolean;
}

export function explanationOf(findings: Finding[]): Explanation {
  return { findings, decided: findings.length > 0 && findings[0]?.confidence !== 'possible' };
}

/** Checks each author's cluster separately. The question is the first part that has a finding. */
export function readThread(text: string): { question: Post; findings: Finding[] } {
  const lines = withoutOldEvents(linesOf(text));
  const parts = splitByAuthor(lines)
    .map(postOf)
    .map((post) => ({ post, findings: findingsIn(post) }));
  const [asker, ...others] = parts.filter(({ findings }) => findings.length > 0);
  const [only] = parts;
  if (only && parts.length === 1) return { question: only.post, findings: only.findings };

  // Later parts may be from the first author too, so a finding from all parts together is possible.
  const whole = postOf(lines);
  const own = asker?.findings ?? [];
  const all = [
    ...own.filter(isFirm),
    ...others.flatMap(({ findings }) => findings.filter(isFirm)).map((finding) => atMost('likely', finding)),
    ...findingsIn(whole)
      .filter(isFirm)
      .map((finding) => atMost('possible', finding)),
    ...own.filter((finding) => !isFirm(finding)),
  ].toSorted((a, b) => CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence));
  const covers = (one: Finding, { cause }: Finding): boolean =>
    [one, ...one.consequences].some((part) => part.cause === cause);
  const findings = all.filter((finding, index) => !all.slice(0, index).some((better) => covers(better, finding)));
  return { question: asker?.post ?? whole, findings };
}

function atMost(confidence: Confidence, finding: Finding): Finding {
  const caveat = { text: 'This is based on a later part of the thread, which may be about another cluster.' };
  return { ...finding, confidence, evidence: [...finding.evidence, caveat] };
}
