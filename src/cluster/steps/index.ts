import type { PlannedNode } from '../../config/plan/plan.js';
import type { Consent } from '../../util/consent.js';
import type { Note, Progress } from '../../util/progress.js';
import { allFinished } from '../../util/wait.js';
import { refusing } from '../lab/consent.js';
import type { Lab } from '../lab/lab.js';
import { adaptCoreDns, applyCni, applyManifests, startPodNetwork } from './add-ons.js';
import type { BootedNode, Booting } from './await-boot.js';
import { installOnFirst, installOnOthers } from './install.js';
import { initCluster, joinCluster, rejoinFirst } from './kubeadm.js';
import { leaveMark } from './marks.js';
import { findOrigin, forgetJoin, NEW_CLUSTER } from './origin.js';
import type { Step } from './step.js';

const STEPS: Step[] = [
  installOnFirst,
  installOnOthers,
  initCluster,
  adaptCoreDns,
  applyCni,
  rejoinFirst,
  joinCluster,
  startPodNetwork,
  applyManifests,
];

export interface FormOptions {
  /** Asked before a new cluster is formed over an old one. Without it, that is refused. */
  consent?: Consent;
  /** All machines were made just now. They hold nothing, so cp1 need not wait for the others to boot. */
  isNew?: boolean;
}

/**
 * Runs each step where it is not marked done, so that a formed node is never touched. In a new lab, a node begins as
 * soon as it has booted. Says whether any step ran.
 */
export async function formCluster(
  lab: Lab,
  booting: Booting,
  progress: Progress,
  { consent = refusing(`lab up ${lab.name} --yes`), isNew }: FormOptions = {},
): Promise<boolean> {
  const { plan } = lab;
  const first = await booting.of(plan.nodes[0]).catch(async (error: unknown) => {
    await booting.all;
    throw error;
  });
  const allBooted = (): Promise<BootedNode[]> => booting.all.then(() => Promise.all(plan.nodes.map(booting.of)));
  const origin = isNew ? NEW_CLUSTER : await findOrigin(plan, await allBooted(), consent);
  await allFinished(origin.orphans.map(forgetJoin));
  const wasFormed = origin.member !== undefined;
  const controlPlane = (origin.member ?? first).remote;
  const latest = new Map(plan.nodes.map((node) => [node, booting.of(node)]));
  const finished = new Map<Step, Promise<unknown>>();
  let hasRun = false;

  const runOnNode = async (step: Step, node: PlannedNode, { remote, marks }: BootedNode, note: Note): Promise<void> => {
    hasRun = true;
    const isRetry = marks.includes(`${step.id}.begun`);
    if (step.needsRetryFlag) await leaveMark(remote, `${step.id}.begun`);
    await step.run({ lab, plan, node, remote, controlPlane, isRetry, wasFormed, note });
    await leaveMark(remote, `${step.id}.done`);
  };

  for (const step of STEPS) {
    let shown: Promise<unknown> | undefined;
    let note: Note = () => {};
    let turn: Promise<unknown> | undefined;
    const runs = [...latest]
      .filter(([node]) => step.appliesTo(node, plan, origin))
      .map(([node, before]) => {
        const takesTurn = step.inTurn?.(node) ?? false;
        const earlier = [step.after ?? []].flat().map((one) => finished.get(one));
        const ready = Promise.all([before, takesTurn && turn, ...earlier]);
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
