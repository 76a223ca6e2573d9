import { CNIS } from '../../config/cni/index.js';
import { CNI_MANIFEST } from '../../config/node-paths.js';
import { imageNamed } from '../../config/plan/images.js';
import { pollScript } from '../../machines/remote/poll.js';
import { readText } from '../../util/text-files.js';
import { pauseMs } from '../../util/wait.js';
import type { Lab } from '../lab/lab.js';
import { formsCluster, KUBECTL, type Step } from './step.js';

const MOST_MANIFEST_BYTES = 16 * 2 ** 20;

/** The packaged CoreDNS is older than the `disable` lines of kubeadm's Corefile, and would refuse to start. */
export const adaptCoreDns: Step = {
  id: 'coredns',
  title: 'Adapt the Corefile to the packaged CoreDNS',
  appliesTo: (node, plan, origin) =>
    formsCluster(node, plan, origin) && imageNamed(plan, 'coredns').origin?.kind === 'packages',
  async run({ remote }) {
    await remote.run(
      `${KUBECTL} -n kube-system get configmap coredns -o yaml | sed -E '/^ +disable (success|denial) /d' | ${KUBECTL} replace --validate=false -f -`,
    );
  },
};

export const applyCni: Step = {
  id: 'cni',
  title: "Apply the pod network's manifest",
  appliesTo: (node, plan, origin) => formsCluster(node, plan, origin) && CNIS[plan.cni].manifest !== undefined,
  async run({ lab, plan, remote }) {
    // CoreDNS starts as soon as there is a pod network. If that is before kube-proxy, its first call hangs for long.
    const dial = `curl -sk --noproxy '*' --connect-timeout ${(0.3 * lab.timeoutScale).toFixed(1)} -o /dev/null https://${plan.api.serviceAddress}`;
    await remote.attempt(untilTrue(dial, lab));
    // The server validates all the same. The client would first download every schema.
    await remote.run(`${KUBECTL} apply --validate=false -f ${CNI_MANIFEST}`);
  },
};

export const startPodNetwork: Step = {
  id: 'pod-network',
  title: 'Start the pod network',
  appliesTo: (_node, plan) => !plan.bare && CNIS[plan.cni].readyFile !== undefined,
  after: applyCni,
  async run({ lab, plan, remote }) {
    const { service, readyFile } = CNIS[plan.cni];
    if (service) await remote.run(`systemctl enable --now --no-reload ${service.name}`);
    // A pod that is started a moment too early fails, and the kubelet waits over 10 s to try again.
    await remote.attempt(untilTrue(`[ -e ${readyFile} ]`, lab));
  },
};

export const applyManifests: Step = {
  id: 'manifests',
  title: "Apply the lab's own manifests",
  appliesTo: (node, plan, origin) => formsCluster(node, plan, origin) && plan.manifests.length > 0,
  after: startPodNetwork,
  async run({ plan, remote }) {
    for (const file of plan.manifests) {
      const input = await readText(file, 'a manifest', MOST_MANIFEST_BYTES);
      // On the server, since a large CRD does not fit into the annotation that the client would keep.
      await remote.run(`${KUBECTL} apply --server-side -f -`, {
        input,
        advice: [`Correct ${file}, and run \`lab up\` again.`],
      });
    }
  },
};

/** Waits for something that only saves time. If it never comes, the checks say what is wrong. */
function untilTrue(condition: string, { timeoutScale }: Lab): string {
  return pollScript(condition, 20 * timeoutScale, pauseMs(100, timeoutScale));
}
