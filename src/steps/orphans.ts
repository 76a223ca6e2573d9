import type { Lab } from '../lab/lab.js';
import { hostLacks } from '../support/errors.js';
import type { Progress } from '../support/progress.js';
import { listOf } from '../support/text.js';
import { allFinished } from '../support/wait.js';
import type { BootedNode } from './await-boot.js';
import { MARKS } from './marks.js';

const UNDONE = ['join.done', 'pod-network.done'];

/** Where cp1's machine was lost and made anew, the others are still in the cluster that went with it, and must join again. */
export async function releaseOrphans(
  { plan }: Lab,
  booted: Map<string, BootedNode>,
  progress: Progress,
): Promise<void> {
  const [first, ...others] = plan.nodes;
  const orphans = others.filter(({ name }) => booted.get(name)?.marks.includes('join.done'));
  if (booted.get(first.name)?.marks.includes('init.done') || orphans.length === 0) return;
  const keepers = orphans.filter(({ role }) => role === 'control-plane').map(({ name }) => name);
  if (keepers.length > 0) {
    throw hostLacks(
      `${first.name} is a new machine, and the cluster lives on in ${listOf(keepers)}.`,
      `Join it by hand, restore a snapshot, or start over with \`lab destroy ${plan.name}\`.`,
    );
  }
  progress.say(`${first.name} is a new machine, and the cluster was lost with the old one. It is formed anew.`);
  const release = async (node: BootedNode): Promise<void> => {
    await node.remote.run(`cd ${MARKS}; rm -f ${UNDONE.join(' ')}`);
    node.marks = node.marks.filter((mark) => !UNDONE.includes(mark));
  };
  await allFinished(orphans.flatMap(({ name }) => booted.get(name) ?? []).map(release));
}
