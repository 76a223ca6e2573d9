import { Api } from '../../cluster/checks/api.js';
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import { readApiFacts } from '../../diagnosis/facts/api-facts.js';
import type { ApiFacts } from '../../diagnosis/facts/facts.js';
import { COREDNS } from '../../diagnosis/facts/view/dns.js';
import type { Progress } from '../../util/progress.js';
import { listOf, shellCommand } from '../../util/text.js';
import { rebuildNodes } from '../scenarios/restart.js';
import type { ScenarioRunner } from '../scenarios/runner.js';

/** A way to make a symptom go away and leave its cause. */
export interface Shortcut {
  id: string;
  /** What holds where it was not taken. */
  claim: string;
  /** Why this is no repair, where it was taken. */
  detect(api: ApiFacts, plan: Plan): string | undefined;
  undo(api: ApiFacts, runner: ScenarioRunner, progress: Progress): Promise<unknown>;
  /** The nodes that `undo` resets. */
  resets?(api: ApiFacts, plan: Plan): PlannedNode[];
}

const missingNodes = (api: ApiFacts, plan: Plan): PlannedNode[] =>
  plan.nodes.filter((node) => !api.nodes.some(({ name }) => name === node.name));
// Kubernetes sets and lifts its own taints.
const userTaints = (taints: string[]): string[] => taints.filter((key) => !/^node(-role)?\.kubernetes\.io\//.test(key));

export const SHORTCUTS: Shortcut[] = [
  {
    id: 'nodes-kept',
    claim: 'every node is in the cluster',
    detect(api, plan) {
      const missing = missingNodes(api, plan).map(({ name }) => name);
      return missing.length > 0
        ? `the cluster lacks ${listOf(missing)}, and a node that is left out is not repaired`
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
        ...(pods.some(({ name, isPinned }) => isPinned && COREDNS.test(name)) ? ['CoreDNS is tied to one node'] : []),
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
    claim: 'CoreDNS still looks for loops',
    detect: ({ coreDns }) =>
      coreDns?.detectsLoops === false
        ? 'the Corefile has lost its `loop` line, which only reports a loop; without it the queries circle unseen'
        : undefined,
    undo: (_api, runner) =>
      runner.run(
        runner.nodeAt('cp1'),
        "edit_config kube-system coredns 's/^( +)reload$/\\1loop\\n&/'\nreplace_pods kube-system k8s-app=kube-dns",
      ),
  },
];

/** Nothing where the API server does not answer. */
export async function readShortcutFacts({ lab }: Pick<ScenarioRunner, 'lab'>): Promise<ApiFacts | undefined> {
  const api = await Api.open(lab);
  if (!api) return undefined;
  return readApiFacts((path) => api.list(path))
    .catch(() => undefined)
    .finally(() => api.close());
}
