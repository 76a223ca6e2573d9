import { existsSync } from 'node:fs';
import { fillBundle } from '../../artifacts/bundle/index.js';
import { openHostPorts } from '../../cluster/addons/host-ports.js';
import { installAddons } from '../../cluster/addons/install.js';
import type { CheckResult } from '../../cluster/checks/check.js';
import { type CheckOptions, checkCluster } from '../../cluster/checks/index.js';
import { withoutApi } from '../../cluster/checks/results.js';
import { type Connections, withConnections } from '../../cluster/lab/connections.js';
import { refreshKubeconfig } from '../../cluster/lab/kubeconfig.js';
import type { Lab, NodeState } from '../../cluster/lab/lab.js';
import { chooseForwards } from '../../cluster/lab/ports.js';
import { refreshSshConfig } from '../../cluster/lab/ssh-config.js';
import { awaitBoot } from '../../cluster/steps/await-boot.js';
import { areBack } from '../../cluster/steps/await-return.js';
import { equipNodes } from '../../cluster/steps/equip.js';
import { formCluster } from '../../cluster/steps/index.js';
import { resumeNodes } from '../../cluster/steps/pause.js';
import { CNIS } from '../../config/cni/index.js';
import { hasOpenFault } from '../../teaching/scenarios/exercise.js';
import type { Consent } from '../../util/consent.js';
import type { Progress } from '../../util/progress.js';

const SECONDS_AFTER_FORMING = 120;
const SECONDS_AFTER_REBOOT = 60;
const SECONDS_OTHERWISE = 16;

export interface BringUpOptions {
  machinesOnly?: boolean;
  /** The lab was broken on purpose, so do not wait for the checks to pass. */
  expectsFault?: boolean;
  /** Asked before a new cluster is formed over an old one. Without it, that is refused. */
  consent?: Consent;
}

/** Runs the steps that the lab still needs, and checks the cluster. */
export async function bringUp(
  lab: Lab,
  progress: Progress,
  { machinesOnly, expectsFault, consent }: BringUpOptions = {},
): Promise<CheckResult[]> {
  const states = await prepareToStart(lab, progress, machinesOnly);
  const isNew = states.every((state) => state === 'missing');
  if (isNew && existsSync(lab.kubeconfig))
    progress.say(`All machines of ${lab.name} are missing, so its cluster is lost. lab creates new machines.`);
  const since = new Date();
  await lab.provider.start(lab.machines, progress);

  return withConnections(lab, progress.log, async (connections) => {
    const booting = awaitBoot(lab, connections, progress);
    if (machinesOnly)
      return booting.all.then(() => withoutApi(lab.plan, 'skipped', 'the lab was started with --machines-only'));
    let equipping: Promise<void> | undefined;
    const onInstalled = (): void => {
      equipping = equipNodes(lab, booting, progress);
    };
    try {
      const hasChanged = await formCluster(lab, booting, progress, { consent, isNew, onInstalled });
      await refreshKubeconfig(lab, await connections.to(lab.apiNode));
      await openHostPorts(lab);
      const unfinished = await missingUserSetup(lab, connections);
      if (unfinished) return withoutApi(lab.plan, 'skipped', unfinished);

      // A new cluster has no add-ons, whatever the nodes' marks say.
      const again = hasChanged ? lab.plan.addons.map(({ name }) => name) : [];
      const hasInstalled = await installAddons(lab, connections, progress, again);
      const started = lab.plan.nodes.filter((_node, index) => states[index] !== 'running').map(({ name }) => name);
      const wait: Omit<CheckOptions, 'note'> =
        hasChanged || hasInstalled
          ? { seconds: SECONDS_AFTER_FORMING }
          : started.length > 0 && !expectsFault
            ? { seconds: SECONDS_AFTER_REBOOT, hasStarted: (api) => areBack(api, started, since) }
            : { seconds: SECONDS_OTHERWISE };
      const restartsClients = !isNew && !(await hasOpenFault(lab));
      return await progress.step('Check the cluster', (note) =>
        checkCluster(lab, connections, { ...wait, restartsClients, note }),
      );
    } finally {
      await equipping;
    }
  });
}

/** Gives the lab the bundle, keys and ports that its machines start with. Returns their states. */
export async function prepareToStart(lab: Lab, progress: Progress, machinesOnly?: boolean): Promise<NodeState[]> {
  if (!lab.bundle && !machinesOnly) {
    lab.bundle = await fillBundle(lab.plan, lab.state.offline, progress);
    await lab.update({ bundle: lab.bundle.id });
  }
  await lab.ensureKeys();
  await resumeNodes(lab, progress);
  const states = Object.values(await lab.status());
  if (!states.includes('running')) await lab.update({ forwards: await chooseForwards(lab.plan, lab.state.forwards) });
  await refreshSshConfig(lab);
  return states;
}

/** In some labs the user sets up the cluster or the pod network. Until then, the checks are skipped. */
async function missingUserSetup({ plan }: Lab, connections: Connections): Promise<string | undefined> {
  if (!plan.bare && CNIS[plan.cni].isInstalled) return undefined;
  const { stdout } = await (await connections.to(plan.nodes[0].name)).attempt('ls /etc/cni/net.d');
  if (stdout !== '') return undefined;
  return `${plan.bare ? 'the cluster' : 'the pod network'} is not set up yet; set it up, then run \`lab check\``;
}
