import { CNIS } from '../../config/cni/index.js';
import { CNI_MANIFEST } from '../../config/node-paths.js';
import { imageNamed } from '../../config/plan/images.js';
import { pollScript } from '../../machines/remote/poll.js';
import type { Lab } from '../lab/lab.js';
import { formsCluster, KUBECTL, type Step } from './step.js';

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
    // CoreDNS starts as soon as there is a pod network. If that is before kube-proxy, its first request hangs.
    const request = `curl -sk --noproxy '*' --connect-timeout ${lab.scaled(0.3).toFixed(1)} -o /dev/null https://${plan.api.serviceAddress}`;
    await remote.attempt(untilTrue(request, lab));
    // The server still validates. The client would first download every schema.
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

/** This wait only saves time. After a timeout, the checks report what is wrong. */
function untilTrue(condition: string, lab: Lab): string {
  return pollScript(condition, lab.scaled(20), lab.pauseMs(100));
}
