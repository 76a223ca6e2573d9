import { listOf } from '../../util/text.js';
import type { Check, CheckResult, Outcome } from './check.js';
import type { ClusterView } from './cluster-view.js';
import { type Means, runCommands } from './run-commands.js';

interface Attempt extends Outcome {
  check: Check;
  from: string;
  to?: string;
}

const MOST_NAMED = 6;

/** Makes every trial of every check once, all nodes at the same time. */
export async function runRound(checks: Check[], cluster: ClusterView, means: Means): Promise<CheckResult[]> {
  const applicable = checks.filter((check) => !check.skip?.(cluster));
  const perNode = [...cluster.nodes, ...cluster.down].map(async (node): Promise<Attempt[]> => {
    const asked = applicable.filter((check) => check.judgesDownNodes || !cluster.down.includes(node));
    const trials = asked.flatMap((check) =>
      (check.trials?.(node, cluster, means.seconds) ?? []).map((trial) => ({ ...trial, check })),
    );
    const outcomes = await runCommands(
      node,
      trials.flatMap(({ action }) => ('words' in action ? [action] : [])),
      means,
    );
    return trials.map(({ check, to, action }) => ({
      ...('words' in action ? (outcomes.get(action) as Outcome) : action),
      check,
      from: node.name,
      to,
    }));
  });
  const attempts = (await Promise.all(perNode)).flat();
  const without = cluster.down.length > 0 ? `, leaving out ${listOf(cluster.down.map(({ name }) => name))}` : '';
  return checks.map((check) => {
    const skipped = check.skip?.(cluster);
    if (skipped) return { id: check.id, status: 'skipped', detail: skipped };
    const verdict = check.verdict?.(cluster);
    if (verdict) return { id: check.id, status: verdict.status, detail: verdict.reason ?? check.claim };
    return judge(
      { ...check, claim: `${check.claim}${without}` },
      attempts.filter((attempt) => attempt.check === check),
    );
  });
}

/** One failure fails a check. Short of that, one trial that could not be made leaves it unknown. */
function judge({ id, claim, drawsMatrix }: Check, attempts: Attempt[]): CheckResult {
  const status =
    (['fail', 'unknown'] as const).find((bad) => attempts.some((attempt) => attempt.status === bad)) ?? 'pass';
  const detail = status === 'pass' ? claim : describe(attempts.filter((attempt) => attempt.status === status));
  if (!drawsMatrix) return { id, status, detail };
  const matrix: NonNullable<CheckResult['matrix']> = {};
  for (const { from, to = from, status: outcome } of attempts) {
    if (matrix[from]?.[to] !== 'fail' && (outcome !== 'pass' || !matrix[from]?.[to]))
      matrix[from] = { ...matrix[from], [to]: outcome };
  }
  return { id, status, detail, matrix };
}

function describe(attempts: Attempt[]): string {
  const reasons = [...new Set(attempts.map(({ reason }) => reason))];
  const groups = reasons.map((reason) => {
    const paths = attempts
      .filter((attempt) => attempt.reason === reason)
      .map(({ from, to }) => (to ? `${from} to ${to}` : from));
    return `${atMost([...new Set(paths)], ', ')}: ${reason}`;
  });
  return atMost(groups, '; ');
}

function atMost(items: string[], separator: string): string {
  const rest = items.length > MOST_NAMED ? [`and ${items.length - MOST_NAMED} more`] : [];
  return [...items.slice(0, MOST_NAMED), ...rest].join(separator);
}
