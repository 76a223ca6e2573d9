import type { Consent } from '../../util/consent.js';
import type { Progress } from '../../util/progress.js';
import { allFinished } from '../../util/wait.js';
import { refusing } from '../lab/consent.js';
import type { Lab } from '../lab/lab.js';
import type { BootedNode, Booting } from './await-boot.js';
import { installOnFirst, installOnOthers } from './install.js';
import { initCluster, joinCluster, rejoinFirst } from './kubeadm.js';
import { applyManifests } from './manifests.js';
import { findOrigin, forgetJoin, NEW_CLUSTER } from './origin.js';
import { adaptCoreDns, applyCni, startPodNetwork } from './pod-network.js';
import { runSteps } from './scheduler.js';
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
  /** All machines are new and have no data, so cp1 does not wait for the others to boot. */
  isNew?: boolean;
  /** Called when all nodes have their programs. */
  onInstalled?(): void;
}

/** Creates the cluster, or finishes an earlier attempt. True if any step ran. */
export async function formCluster(
  lab: Lab,
  booting: Booting,
  progress: Progress,
  { consent = refusing(`lab up ${lab.name} --yes`), isNew, onInstalled }: FormOptions = {},
): Promise<boolean> {
  const { plan } = lab;
  const first = await booting.of(plan.nodes[0]).catch(async (error: unknown) => {
    await booting.all;
    throw error;
  });
  const allBooted = (): Promise<BootedNode[]> => booting.all.then(() => Promise.all(plan.nodes.map(booting.of)));
  const origin = isNew ? NEW_CLUSTER : await findOrigin(plan, await allBooted(), consent);
  await allFinished(origin.orphans.map(forgetJoin));
  const shared = { lab, plan, controlPlane: (origin.member ?? first).remote, wasFormed: origin.member !== undefined };
  const installs = new Set([installOnFirst, installOnOthers]);
  const onFinished = (step: Step): void => {
    if (installs.delete(step) && installs.size === 0) onInstalled?.();
  };
  return runSteps(STEPS, { shared, origin, booting, progress, onFinished });
}
