import { ADMIN_CONF, KUBEADM_CONFIG } from '../../config/node-paths.js';
import type { Plan } from '../../config/plan/plan.js';
import { JOIN_PLACEHOLDERS, renderKubeadm } from '../../config/render/kubeadm.js';
import { copySharedKeys, forgetMachine, joinSecretsFrom, withEndpointOn } from './membership.js';
import { resetNode } from './reset.js';
import { formsCluster, isFirstControlPlane, type Step, type StepContext } from './step.js';

const KUBEADM_SECONDS = 300;
const REJOIN_CONFIG = '/etc/lab/kubeadm-join.yaml';
const JOIN_CONFIG = '/run/lab-join.yaml';
// kubeadm gives one of its first calls a fixed 10 s timeout and no retry. It has changed nothing at that point.
const JOIN = `tries=0; until output=$(kubeadm join --config ${JOIN_CONFIG} 2>&1); do
  echo "$output"; [[ $output == *'phase preflight'*Client.Timeout* ]] && ((++tries < 20)) || exit 1
done
echo "$output"; rm ${JOIN_CONFIG}`;
// The kubelet creates this certificate if it is missing, but its two RSA keys are slow to generate.
const SERVING_CERTIFICATE = `mkdir -p /var/lib/kubelet/pki; serving=/var/lib/kubelet/pki/kubelet
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365 -subj /CN=$HOSTNAME \\
  -addext subjectAltName=DNS:$HOSTNAME -keyout $serving.key -out $serving.crt 2>/dev/null || rm -f $serving.{key,crt}`;

export const initCluster: Step = {
  id: 'init',
  title: 'Start the control plane (kubeadm init)',
  appliesTo: formsCluster,
  needsRetryFlag: true,
  async run(context) {
    if (context.isRetry) await resetNode(context);
    await runKubeadm(context, `kubeadm init --config ${KUBEADM_CONFIG} --skip-token-print`);
    await giveUserKubeconfig(context);
  },
};

/** For a cp1 that was lost while the other control planes kept the cluster. */
export const rejoinFirst: Step = {
  id: 'join',
  title: 'Join cp1 to the cluster again (kubeadm join)',
  appliesTo: (node, plan, { cp1Forms }) => !cp1Forms && isFirstControlPlane(node, plan),
  needsRetryFlag: true,
  async run(context) {
    const { plan, node, remote, controlPlane } = context;
    // cp1 was set up with the file for `kubeadm init`. Any node but the first gets the one for `kubeadm join`.
    const input = renderKubeadm({ ...plan, nodes: plan.nodes.toReversed() as Plan['nodes'] }, node);
    await remote.run(`cat >${REJOIN_CONFIG}`, { input });
    await withEndpointOn(plan, controlPlane, remote, () => join(context, REJOIN_CONFIG));
  },
};

export const joinCluster: Step = {
  id: 'join',
  title: 'Join the other nodes (kubeadm join)',
  appliesTo: (node, plan) => !plan.bare && !isFirstControlPlane(node, plan),
  after: [initCluster, rejoinFirst],
  needsRetryFlag: true,
  // etcd accepts one new member at a time.
  oneAtATime: (node) => node.role === 'control-plane',
  run: (context) => join(context, KUBEADM_CONFIG),
};

async function join(context: StepContext, config: string): Promise<void> {
  const { node, remote, controlPlane } = context;
  if (context.isRetry) await resetNode(context);
  if (context.isRetry || context.wasFormed) await forgetMachine(controlPlane, node);
  if (node.role === 'control-plane') await copySharedKeys(controlPlane, remote);
  const { token, caCertHash } = await joinSecretsFrom(controlPlane, context.plan.api.port);
  const edits = `s/"${JOIN_PLACEHOLDERS.token}"/${token}/\ns/${JOIN_PLACEHOLDERS.caCertHash}/${caCertHash}/\n`;
  await remote.run(`umask 077; sed -f - ${config} >${JOIN_CONFIG}`, { input: edits });
  await runKubeadm(context, JOIN);
  if (node.role === 'control-plane') await giveUserKubeconfig(context);
}

async function runKubeadm({ lab, node, remote }: StepContext, script: string): Promise<void> {
  const advice = [
    `To see the kubelet's log, run: lab ssh ${node.name} --lab ${lab.name} sudo journalctl -u kubelet -n 30`,
  ];
  await remote.run(SERVING_CERTIFICATE);
  await remote.run(script, { seconds: KUBEADM_SECONDS, advice });
}

async function giveUserKubeconfig({ plan: { user }, remote }: StepContext): Promise<void> {
  await remote.run(
    `install -d -o ${user} ~${user}/.kube\ninstall -o ${user} -m 600 ${ADMIN_CONF} ~${user}/.kube/config`,
  );
}
