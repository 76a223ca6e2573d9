// What a learner works with on a node. The cluster needs none of it, so it is set up while the control plane starts.
import { NODE_TOOLS } from '../../config/node-tools.js';
import type { PlannedNode } from '../../config/plan/plan.js';
import { BUNDLE_ON_NODE } from '../../machines/providers/provider.js';
import { SCRIPT_FROM_INPUT } from '../../machines/remote/script.js';
import { messageOf } from '../../util/errors.js';
import { sha256 } from '../../util/files.js';
import type { Note, Progress } from '../../util/progress.js';
import { renderTemplate } from '../../util/template.js';
import { listOf } from '../../util/text.js';
import { allFinished } from '../../util/wait.js';
import { ensurePeerKey } from '../lab/keys.js';
import type { Lab } from '../lab/lab.js';
import type { BootedNode, Booting } from './await-boot.js';
import { deliver } from './deliver.js';
import { MARKS } from './marks.js';

/** Installs the tools, and the key for `ssh w1`. It never fails: the next `up` tries again. Hold the lab's lock. */
export async function equipNodes(lab: Lab, booting: Booting, progress: Progress): Promise<void> {
  const { nodes } = lab.plan;
  // A control plane must also learn of a worker that was added.
  const mark = `tools-${sha256(nodes.map(({ name }) => name).join()).slice(0, 8)}.done`;
  const booted = await Promise.all(nodes.map(async (node) => ({ node, ...(await booting.of(node)) })));
  const waiting = booted.filter(({ marks }) => !marks.includes(mark));
  if (waiting.length === 0) return;
  try {
    const lacking = await progress.step("Install the nodes' tools", async (note) => {
      const key = await ensurePeerKey(lab.dir);
      return allFinished(waiting.map((one) => equip(lab, one, { key, mark }, note)));
    });
    const names = [...new Set(lacking.flat())];
    if (names.length > 0) progress.say(`Not available on the nodes of this lab: ${listOf(names)}.`);
  } catch (error) {
    progress.say(`The nodes' tools are not installed. ${messageOf(error)} To try again, run \`lab up ${lab.name}\`.`);
  }
}

/** Returns the tools that the node still lacks. */
async function equip(
  lab: Lab,
  { node, remote }: BootedNode & { node: PlannedNode },
  { key, mark }: { key: object; mark: string },
  note: Note,
): Promise<string[]> {
  const { nodes, user, binDir } = lab.plan;
  await deliver({ lab, remote, note }, ({ path }) => path.startsWith('tools/'));
  const controlPlanes = nodes.filter(({ role }) => role === 'control-plane');
  const scripts = [
    renderTemplate('node/peer-ssh.sh', {
      user,
      key,
      isControlPlane: controlPlanes.includes(node),
      controlPlanes: controlPlanes.map(({ address }) => address).join(),
      nodes: nodes.map(({ name, address }) => ({ name, address, hostKey: lab.sshTarget(name).hostKey })),
    }),
    renderTemplate('node/tools.sh', { binDir, bundle: BUNDLE_ON_NODE, tools: NODE_TOOLS }),
  ];
  const input = ['set -e; umask 022', ...scripts, `touch ${MARKS}/${mark}`].join('\n');
  return (await remote.run(SCRIPT_FROM_INPUT, { input })).split('\n').filter(Boolean);
}
