import type { Lab } from '../lab/lab.js';
import type { PlannedNode } from '../plan/plan.js';
import type { Note, Progress } from '../support/progress.js';
import { allFinished } from '../support/wait.js';
import { adaptCoreDns, applyCni, applyManifests, startPodNetwork } from './add-ons.js';
import type { BootedNode } from './await-boot.js';
import { installOnFirst, installOnOthers } from './install.js';
import { initCluster, joinCluster } from './kubeadm.js';
import { leaveMark } from './marks.js';
import { releaseOrphans } from './orphans.js';
import type { Step } from './step.js';

const STEPS: Step[] = [
  installOnFirst,
  installOnOthers,
  initCluster,
  adaptCoreDns,
  applyCni,
  joinCluster,
  startPodNetwork,
  applyManifests,
];

/** Runs each step where it is not marked done, so that a formed node is never touched. Says whether any ran. */
export async function formCluster(lab: Lab, booted: Map<string, BootedNode>, progress: Progress): Promise<boolean> {
  const { plan } = lab;
  await releaseOrphans(lab, booted, progress);
  const bootedNode = (node: PlannedNode): BootedNode => booted.get(node.name) as BootedNode;
  const latestOnNode = new Map<PlannedNode, Promise<unknown>>();
  const finished = new Map<Step, Promise<unknown>>();

  const runOnNode = async (step: Step, node: PlannedNode, note: Note): Promise<void> => {
    const { remote, marks } = bootedNode(node);
    const isRetry = marks.includes(`${step.id}.begun`);
    await leaveMark(remote, `${step.id}.begun`);
    const first = bootedNode(plan.nodes[0]);
    const wasFormed = first.marks.includes('init.done');
    await step.run({ lab, plan, node, remote, firstControlPlane: first.remote, isRetry, wasFormed, note });
    await leaveMark(remote, `${step.id}.done`);
  };

  for (const step of STEPS) {
    const nodes = plan.nodes.filter(
      (node) => step.appliesTo(node, plan) && !bootedNode(node).marks.includes(`${step.id}.done`),
    );
    if (nodes.length === 0) continue;
    let note: Note = () => {};
    let turn: Promise<unknown> | undefined;
    const runs = nodes.map((node) => {
      const takesTurn = step.inTurn?.(node) ?? false;
      const ready = Promise.all([latestOnNode.get(node), step.after && finished.get(step.after), takesTurn && turn]);
      const done = ready.then(() => runOnNode(step, node, (status) => note(status)));
      latestOnNode.set(node, done);
      if (takesTurn) turn = done;
      return { ready, done };
    });
    // The step shows from when its first node is ready until its last is done.
    const all = allFinished(runs.map(({ done }) => done));
    const shown = Promise.any(runs.map(({ ready }) => ready)).then(
      () =>
        progress.step(step.title, (showNote) => {
          note = showNote;
          return all;
        }),
      () => all,
    );
    all.catch(() => {});
    finished.set(step, shown);
  }
  await allFinished([...finished.values()]);
  return finished.size > 0;
}
