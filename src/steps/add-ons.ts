import { CNIS } from '../cni/index.js';
import { imageNamed } from '../plan/images.js';
import { CNI_MANIFEST } from '../render/node-setup.js';
import { KUBECTL } from './kubeadm.js';
import { isFirstControlPlane, type Step } from './step.js';

/** The packaged CoreDNS is older than the `disable` lines of kubeadm's Corefile, and would refuse to start. */
export const adaptCoreDns: Step = {
  id: 'coredns',
  title: 'Adapt the Corefile to the packaged CoreDNS',
  appliesTo: (node, plan) =>
    !plan.bare && isFirstControlPlane(node, plan) && imageNamed(plan, 'coredns').origin?.kind === 'packages',
  async run({ remote }) {
    await remote.run(
      `${KUBECTL} -n kube-system get configmap coredns -o yaml | sed -E '/^ +disable (success|denial) /d' | ${KUBECTL} replace --validate=false -f -`,
    );
  },
};

export const applyCni: Step = {
  id: 'cni',
  title: "Apply the pod network's manifest",
  appliesTo: (node, plan) => !plan.bare && isFirstControlPlane(node, plan) && CNIS[plan.cni].manifest !== undefined,
  async run({ plan, remote }) {
    // CoreDNS starts as soon as there is a pod network. If that is before kube-proxy, its first call hangs for long.
    const dial = `curl -sk --noproxy '*' --connect-timeout 0.3 -o /dev/null https://${plan.api.serviceAddress}`;
    await remote.attempt(`until ${dial} || [ $SECONDS -ge 15 ]; do sleep 0.1; done`);
    // The server validates all the same. The client would first download every schema.
    await remote.run(`${KUBECTL} apply --validate=false -f ${CNI_MANIFEST}`);
  },
};

export const startCniService: Step = {
  id: 'cni-service',
  title: 'Start the pod network',
  appliesTo: (_node, plan) => !plan.bare && CNIS[plan.cni].service !== undefined,
  after: applyCni,
  async run({ plan, remote }) {
    await remote.run(`systemctl enable --now --no-reload ${CNIS[plan.cni].service?.name}`);
  },
};
