import type { Lab } from '../lab/lab.js';
import type { PlannedNode } from '../plan/plan.js';
import type { Note, Progress } from '../support/progress.js';
import { allFinished } from '../support/wait.js';
import { adaptCoreDns, applyCni, applyManifests, startPodNetwork } from './add-ons.js';
import type { BootedNode, Booting } from './await-boot.js';
import { installOnFirst, installOnOthers } from './install.js';
import { initCluster, joinCluster } from './kubeadm.js';
import { leaveMark } from './marks.js';
import { refuseSecondCluster, releaseIfOrphan } from './orphans.js';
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

/**
 * Runs each step where it is not marked done, so that a formed node is never touched. A node begins as soon as it has
 * booted. Says whether any step ran.
 */
export async function formCluster(lab: Lab, booting: Booting, progress: Progress): Promise<boolean> {
  const { plan } = lab;
  await refuseSecondCluster(plan, booting).catch(async (error: unknown) => {
    await booting.all;
    throw error;
  });
  const first = await booting.of(plan.nodes[0]);
  const wasFormed = first.marks.includes('init.done');
  const latest = new Map(
    plan.nodes.map((node) => [node, booting.of(node).then((booted) => releaseIfOrphan(booted, first, progress))]),
  );
  const finished = new Map<Step, Promise<unknown>>();
  let hasRun = false;

  const runOnNode = async (step: Step, node: PlannedNode, { remote, marks }: BootedNode, note: Note): Promise<void> => {
    hasRun = true;
    const isRetry = marks.includes(`${step.id}.begun`);
    if (step.mindsRetry) await leaveMark(remote, `${step.id}.begun`);
    await step.run({ lab, plan, node, remote, firstControlPlane: first.remote, isRetry, wasFormed, note });
    await leaveMark(remote, `${step.id}.done`);
  };

  for (const step of STEPS) {
    let shown: Promise<unknown> | undefined;
    let note: Note = () => {};
    let turn: Promise<unknown> | undefined;
    const runs = [...latest]
      .filter(([node]) => step.appliesTo(node, plan))
      .map(([node, before]) => {
        const takesTurn = step.inTurn?.(node) ?? false;
        const ready = Promise.all([before, step.after && finished.get(step.after), takesTurn && turn]);
        const done = ready.then(async ([booted]) => {
          if (booted.marks.includes(`${step.id}.done`)) return booted;
          // The step shows from when its first node begins until its last is done.
          shown ??= progress
            .step(step.title, (showNote) => {
              note = showNote;
              return all;
            })
            .catch(() => {});
          await runOnNode(step, node, booted, (status) => note(status));
          return booted;
        });
        latest.set(node, done);
        if (takesTurn) turn = done;
        return done;
      });
    const all: Promise<unknown> = allFinished(runs);
    const ended = all.finally(() => shown);
    ended.catch(() => {});
    finished.set(step, ended);
  }
  await allFinished([booting.all, ...finished.values(), ...latest.values()]);
  return hasRun;
}
