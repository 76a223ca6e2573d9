import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import { describeNode } from '../../config/render/node-setup.js';
import type { Progress } from '../../util/progress.js';
import { shellQuote } from '../../util/text.js';
import { allFinished } from '../../util/wait.js';
import { rebootNodes, rebuildNodes } from './restart.js';
import { type Section, sectionsFor } from './script.js';
import type { Stage } from './stage.js';

/** Runs break.sh or fix.sh. What a part prints on its first node is $PREVIOUS in the next. */
export async function playScript(stage: Stage, sections: Section[], progress: Progress): Promise<void> {
  let previous = '';
  for (const { action, place, script } of sectionsFor(sections, stage.lab.plan.cni)) {
    const nodes = stage.nodesAt(place);
    if (action === 'reboot') await rebootNodes(stage, nodes, progress);
    else if (action === 'rebuild') await rebuildNodes(stage, nodes, progress);
    else [previous = ''] = await allFinished(nodes.map((node) => stage.run(node, script, { PREVIOUS: previous })));
  }
}

/** The nodes that a script takes through `kubeadm reset`. */
export function nodesRebuiltBy(stage: Stage, sections: Section[]): PlannedNode[] {
  return sectionsFor(sections, stage.lab.plan.cni)
    .filter(({ action }) => action === 'rebuild')
    .flatMap(({ place }) => stage.nodesAt(place));
}

/** Gives the nodes the kubeadm and CNI files of another plan, as if their owner had typed its ranges. */
export async function writeSettings(stage: Stage, plan: Plan): Promise<void> {
  const writes = plan.nodes.map((node) => {
    const files = describeNode(plan, node).files.filter(({ path }) => path.startsWith('/etc/lab/'));
    return stage.run(node, files.map(({ path, content }) => `printf %s ${shellQuote(content)} >${path}`).join('\n'));
  });
  await allFinished(writes);
}
