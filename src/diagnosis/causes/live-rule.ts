import type { Cluster } from '../facts/view/cluster.js';
import { groupBy } from '../facts/view/group.js';
import { CONFIDENCES, type Evidence, type RuleMatch, type Step } from './finding.js';

/** A pure rule over the facts of a live cluster. It judges the present state, and quotes logs only to illustrate it. */
export type LiveRule = (cluster: Cluster) => RuleMatch | undefined;

const MAX_EVIDENCE = 8;

/** Asks about each node or machine, and tells the gravest answers as one. */
export function onEach<Place extends { name: string }>(
  places: Place[],
  judge: (place: Place) => RuleMatch | undefined,
): RuleMatch | undefined {
  const all = places.flatMap((place) => {
    const match = judge(place);
    return match ? [{ nodes: [place.name], ...match }] : [];
  });
  const confidence = CONFIDENCES.find((level) => all.some((one) => one.confidence === level));
  if (!confidence) return undefined;
  const told = all.filter((one) => confidence === 'note' || one.confidence !== 'note');
  const fix = mergeSteps(told.flatMap((one) => one.fix ?? []));
  return {
    confidence,
    nodes: distinct(told.flatMap(({ nodes }) => nodes)),
    evidence: distinct(told.flatMap(({ evidence }) => evidence)).slice(0, MAX_EVIDENCE),
    fix: fix.length > 0 ? fix : undefined,
  };
}

/** For where only kubectl's own complaint is to be had. */
export function fromApiError({ facts }: Cluster, pattern: RegExp): RuleMatch | undefined {
  const { apiError = '' } = facts;
  return pattern.test(apiError)
    ? { confidence: 'likely', evidence: [{ source: 'kubectl', text: apiError }] }
    : undefined;
}

/** For where there are no readings from the nodes, and a stuck pod's event is all that is to be had. */
export function fromStuckPod(cluster: Cluster, pattern: RegExp): RuleMatch | undefined {
  const evidence = cluster.machines.length > 0 ? [] : cluster.quoteWarning(pattern, { ofStuckPod: true });
  return evidence.length > 0 ? { confidence: 'likely', evidence } : undefined;
}

export function fromApi(text: string): Evidence {
  return { source: 'the API', text };
}

/** The same commands for several nodes are given once, at the place of the last. */
function mergeSteps(steps: Step[]): Step[] {
  const groups = groupBy(steps.toReversed(), ({ to, run }) => JSON.stringify([to, run]));
  return [...groups.values()]
    .map((same) => ({ ...same[0], on: distinct(same.map(({ on }) => on).reverse()).join(', ') }))
    .reverse();
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
