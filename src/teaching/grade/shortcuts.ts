import { Api } from '../../cluster/checks/api.js';
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import { readApiFacts } from '../../diagnosis/facts/api-facts.js';
import type { ApiFacts } from '../../diagnosis/facts/facts.js';
import { COREDNS } from '../../diagnosis/facts/view/dns.js';
import type { Progress } from '../../util/progress.js';
import { listOf, shellCommand } from '../../util/text.js';
import { rebuildNodes } from '../scenarios/restart.js';
import type { ScenarioRunner } from '../scenarios/runner.js';

/** A change that hides a symptom and does not fix its cause. */
export interface Shortcut {
  id: string;
  /** What is true if the student did not take this shortcut. */
  claim: string;
  /** If the student took this shortcut, returns why it is not a repair. */
  detect(api: ApiFacts, plan: Plan): string | undefined;
  undo(api: ApiFacts, runner: ScenarioRunner, progress: Progress): Promise<unknown>;
  /** The nodes that `undo` resets. */
  resets?(api: ApiFacts, plan: Plan): PlannedNode[];
}

const missingNodes = (api: ApiFacts, plan: Plan): PlannedNode[] =>
  plan.nodes.filter((node) => !api.nodes.some(({ name }) => name === node.name));
// Kubernetes adds and removes its own taints.
const userTaints = (taints: string[]): string[] => taints.filter((key) => !/^node(-role)?\.kubernetes\.io\//.test(key));

export const SHORTCUTS: Shortcut[] = [
  {
    id: 'nodes-kept',
    claim: 'every node is in the cluster',
    detect(api, plan) {
      const missing = missingNodes(api, plan).map(({ name }) => name);
      return missing.length > 0
        ? `the cluster does not have ${listOf(missing)}: removing a node does not repair it`
        : undefined;
    },
    undo: (api, runner, progress) => rebuildNodes(runner, missingNodes(api, runner.lab.plan), progress),
    resets: missingNodes,
  },
  {
    id: 'pods-free',
    claim: 'pods may run on every node',
    detect({ nodes, pods }) {
      const closed = nodes.filter(({ isCordoned, taints }) => isCordoned || userTaints(taints).length > 0);
      const restrictions = [
        ...closed.map(({ name, isCordoned }) => `${name} is ${isCordoned ? 'cordoned' : 'tainted'}`),
        ...(pods.some(({ name, isPinned }) => isPinned && COREDNS.test(name)) ? ['CoreDNS is pinned to one node'] : []),
      ];
      return restrictions.length > 0
        ? `${listOf(restrictions)}: keeping pods away from a fault does not repair it`
        : undefined;
    },
    undo({ nodes }, runner) {
      const unpin =
        '{"spec":{"template":{"spec":{"nodeSelector":{"kubernetes.io/hostname":null},"affinity":{"nodeAffinity":null}}}}}';
      const commands = [
        ...nodes.filter(({ isCordoned }) => isCordoned).map(({ name }) => ['uncordon', name]),
        ...nodes.flatMap(({ name, taints }) => userTaints(taints).map((key) => ['taint', 'node', name, `${key}-`])),
        ['-n', 'kube-system', 'patch', 'deployment', 'coredns', '-p', unpin],
      ];
      return runner.run(runner.nodeAt('cp1'), commands.map((words) => shellCommand(['kubectl', ...words])).join('\n'));
    },
  },
  {
    id: 'loop-plugin',
    claim: 'CoreDNS still detects loops',
    detect: ({ coreDns }) =>
      coreDns?.detectsLoops === false
        ? 'the Corefile has no `loop` line: that line only reports the DNS loop, so removing it does not fix the loop'
        : undefined,
    undo: (_api, runner) =>
      runner.run(
        runner.nodeAt('cp1'),
        "edit_config kube-system coredns 's/^( +)reload$/\\1loop\\n&/'\nreplace_pods kube-system k8s-app=kube-dns",
      ),
  },
];

/** Undefined if the API server does not answer. */
export async function readShortcutFacts({ lab }: Pick<ScenarioRunner, 'lab'>): Promise<ApiFacts | undefined> {
  const api = await Api.open(lab);
  if (!api) return undefined;
  return readApiFacts((path) => api.list(path))
    .catch(() => undefined)
    .finally(() => api.close());
}
