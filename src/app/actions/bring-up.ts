import { existsSync } from 'node:fs';
import { fillBundle } from '../../artifacts/bundle/index.js';
import type { CheckResult } from '../../cluster/checks/check.js';
import { checkCluster, withoutApi } from '../../cluster/checks/index.js';
import { type Connections, withConnections } from '../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { chooseForwards } from '../../cluster/lab/ports.js';
import { awaitBoot } from '../../cluster/steps/await-boot.js';
import { formCluster } from '../../cluster/steps/index.js';
import { CNIS } from '../../config/cni/index.js';
import type { Consent } from '../../util/consent.js';
import type { Progress } from '../../util/progress.js';

const SECONDS_AFTER_FORMING = 120;
const SECONDS_AFTER_REBOOT = 60;
const SECONDS_OTHERWISE = 16;

export interface BringUpOptions {
  machinesOnly?: boolean;
  /** A fault was made on purpose, so the checks are not waited for as if they would come right. */
  expectsFault?: boolean;
  /** Asked before a new cluster is formed over an old one. Without it, that is refused. */
  consent?: Consent;
}

/** Takes a lab from wherever it stands to a checked cluster. */
export async function bringUp(
  lab: Lab,
  progress: Progress,
  { machinesOnly, expectsFault, consent }: BringUpOptions = {},
): Promise<CheckResult[]> {
  if (!lab.bundle && !machinesOnly) {
    lab.bundle = await fillBundle(lab.plan, lab.state.offline, progress);
    await lab.update({ bundle: lab.bundle.id });
  }
  await lab.ensureKeys();
  const states = Object.values(await lab.status());
  const isNew = states.every((state) => state === 'missing');
  if (isNew && existsSync(lab.kubeconfig))
    progress.say(`All machines of ${lab.name} are gone, and its cluster with them. lab makes new ones.`);
  if (!states.includes('running')) await lab.update({ forwards: await chooseForwards(lab.plan, lab.state.forwards) });
  await lab.provider.start(lab.machines, progress);

  return withConnections(lab, progress.log, async (connections) => {
    const booting = awaitBoot(lab, connections, progress);
    if (machinesOnly)
      return booting.all.then(() => withoutApi(lab.plan, 'skipped', 'only the machines were asked for'));
    const hasChanged = await formCluster(lab, booting, progress, { consent, isNew });
    await refreshKubeconfig(lab, await connections.to(lab.apiNode));
    const unfinished = await leftToTheUser(lab, connections);
    if (unfinished) return withoutApi(lab.plan, 'skipped', unfinished);

    const mayYetHeal = !expectsFault && states.some((state) => state !== 'running');
    const seconds = hasChanged ? SECONDS_AFTER_FORMING : mayYetHeal ? SECONDS_AFTER_REBOOT : SECONDS_OTHERWISE;
    return progress.step('Check the cluster', (note) => checkCluster(lab, connections, { seconds, note }));
  });
}

/** A lab that leaves the cluster or its network to the user is not broken until they have made one. */
async function leftToTheUser({ plan }: Lab, connections: Connections): Promise<string | undefined> {
  if (!plan.bare && CNIS[plan.cni].isInstalled) return undefined;
  const { stdout } = await (await connections.to(plan.nodes[0].name)).attempt('ls /etc/cni/net.d');
  if (stdout !== '') return undefined;
  return `${plan.bare ? 'the cluster' : 'the pod network'} is yours to set up; \`lab check\` judges it then`;
}
