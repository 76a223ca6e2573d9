// What a control plane does for a node that is about to join.
import type { Plan, PlannedNode } from '../../config/plan/plan.js';
import type { JoinSecrets } from '../../config/render/kubeadm.js';
import { pollScript } from '../../machines/remote/poll.js';
import type { Remote } from '../../machines/remote/remote.js';
import { stepFailed } from '../../util/errors.js';
import { allFinished, pauseMs } from '../../util/wait.js';
import { KUBECTL } from './step.js';

const SHARED_KEYS = '{ca,front-proxy-ca,etcd/ca}.{crt,key} sa.{key,pub}';
const ETCDCTL = 'cd /etc/kubernetes/pki/etcd; etcdctl="etcdctl --cacert ca.crt --cert server.crt --key server.key"';
// Less than a command's default timeout, so that a failure shows the last error.
const POLL_SECONDS = 100;

const pendingSecrets = new Map<Remote, Promise<JoinSecrets>>();

/** For a control plane that may have booted just now. */
export function awaitApiScript({ timeoutScale }: Remote): string {
  return pollScript(`${KUBECTL} get --raw /readyz --request-timeout ${5 * timeoutScale}s`, POLL_SECONDS * timeoutScale);
}

/** The cluster may remember an earlier machine of this name, or an interrupted join. */
export async function forgetMachine(controlPlane: Remote, { name, role, address }: PlannedNode): Promise<void> {
  await controlPlane.run(awaitApiScript(controlPlane), {
    advice: [
      `${name} cannot join until the API server is ready. More than half of the control planes must be running.`,
    ],
  });
  await controlPlane.run(`${KUBECTL} delete node ${name} --ignore-not-found`);
  if (role !== 'control-plane') return;
  // etcd rejects this for a few seconds after its members connect.
  await controlPlane.run(`${ETCDCTL}
member=$($etcdctl member list | awk -F ', ' '$4 == "https://${address}:2380" {print $1}')
[ -z "$member" ] || ${pollScript('$etcdctl member remove "$member"', POLL_SECONDS * controlPlane.timeoutScale)}`);
}

/** If the API endpoint is cp1's own address, a new cp1 has nothing to join. During `work`, it is redirected to `member`. */
export async function withEndpointOn(
  { api, nodes }: Plan,
  member: Remote,
  cp1: Remote,
  work: () => Promise<void>,
): Promise<void> {
  if (api.isShared) return work();
  const { address } = nodes.find(({ name }) => name === member.node) as PlannedNode;
  const rule = `OUTPUT -d ${api.address} -p tcp --dport ${api.port} -j DNAT --to-destination ${address}`;
  const iptables = 'iptables --wait -t nat';
  const onBoth = (script: string): Promise<unknown> => allFinished([member, cp1].map((remote) => remote.run(script)));
  await onBoth(`${iptables} -C ${rule} 2>/dev/null || ${iptables} -I ${rule}`);
  const restore = (): Promise<unknown> => onBoth(`${iptables} -D ${rule}`);
  await work().catch(async (error: unknown) => {
    await Promise.allSettled([restore()]);
    throw error;
  });
  await restore();
}

/** Creates a new, short-lived token, because an earlier one may have expired. Parallel joins share it. */
export function joinSecretsFrom(controlPlane: Remote, port: number): Promise<JoinSecrets> {
  const secrets =
    pendingSecrets.get(controlPlane) ??
    createJoinSecrets(controlPlane, port).finally(() => pendingSecrets.delete(controlPlane));
  pendingSecrets.set(controlPlane, secrets);
  return secrets;
}

async function createJoinSecrets(controlPlane: Remote, port: number): Promise<JoinSecrets> {
  const command = await controlPlane.run('kubeadm token create --ttl 1h --print-join-command', { secretOutput: true });
  const [, token, id, caCertHash] = /--token ((\w+)\.\w+) .*(sha256:\w+)/.exec(command) ?? [];
  if (!token || !caCertHash) throw stepFailed(`kubeadm on ${controlPlane.node} printed no join command.`);
  // A node that asks before the token is signed waits 5 s to ask again.
  const signatures = `curl -sk --noproxy '*' https://127.0.0.1:${port}/api/v1/namespaces/kube-public/configmaps/cluster-info`;
  const { timeoutScale } = controlPlane;
  const isSigned = `[[ $(${signatures}) == *jws-kubeconfig-${id}* ]]`;
  await controlPlane.run(pollScript(isSigned, POLL_SECONDS * timeoutScale, pauseMs(100, timeoutScale)), {
    advice: ['The join token was not signed. Check that kube-controller-manager is running.'],
  });
  return { token, caCertHash };
}

export async function copySharedKeys(from: Remote, to: Remote): Promise<void> {
  const input = await from.run(`cd /etc/kubernetes/pki; tar -c ${SHARED_KEYS} | base64`, { secretOutput: true });
  await to.run('mkdir -p /etc/kubernetes/pki; base64 -d | tar -x -C /etc/kubernetes/pki', { input });
}
