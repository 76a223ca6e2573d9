// What the first control plane does for a node that is about to join.
import type { PlannedNode } from '../plan/plan.js';
import type { Remote } from '../remote/remote.js';
import type { JoinSecrets } from '../render/kubeadm.js';
import { stepFailed } from '../support/errors.js';
import { pauseMs } from '../support/wait.js';
import { KUBECTL } from './step.js';

const SHARED_KEYS = '{ca,front-proxy-ca,etcd/ca}.{crt,key} sa.{key,pub}';
const ETCDCTL = 'cd /etc/kubernetes/pki/etcd; etcdctl="etcdctl --cacert ca.crt --cert server.crt --key server.key"';

const invitations = new Map<Remote, Promise<JoinSecrets>>();

/** The cluster may remember an earlier machine of this name, or a join that broke off. */
export async function forgetMachine(controlPlane: Remote, { name, role, address }: PlannedNode): Promise<void> {
  // It may have booted just now.
  await controlPlane.run(`until ${KUBECTL} get --raw /readyz; do sleep 1; done`);
  await controlPlane.run(`${KUBECTL} delete node ${name} --ignore-not-found`);
  if (role !== 'control-plane') return;
  // etcd refuses for the first seconds after its members have found each other.
  await controlPlane.run(`${ETCDCTL}
member=$($etcdctl member list | awk -F ', ' '$4 == "https://${address}:2380" {print $1}')
[ -z "$member" ] || until $etcdctl member remove "$member"; do sleep 1; done`);
}

/** A short-lived token made just now, so that a join a day later works too. Nodes that ask meanwhile share it. */
export function invitationFrom(controlPlane: Remote, port: number): Promise<JoinSecrets> {
  const invitation =
    invitations.get(controlPlane) ?? inviteNode(controlPlane, port).finally(() => invitations.delete(controlPlane));
  invitations.set(controlPlane, invitation);
  return invitation;
}

async function inviteNode(controlPlane: Remote, port: number): Promise<JoinSecrets> {
  const command = await controlPlane.run('kubeadm token create --ttl 1h --print-join-command', { secretOutput: true });
  const [, token, id, caCertHash] = /--token ((\w+)\.\w+) .*(sha256:\w+)/.exec(command) ?? [];
  if (!token || !caCertHash) throw stepFailed(`kubeadm on ${controlPlane.node} printed no join command.`);
  // A node that asks before the token is signed waits 5 s to ask again.
  const signatures = `curl -sk --noproxy '*' https://127.0.0.1:${port}/api/v1/namespaces/kube-public/configmaps/cluster-info`;
  const pause = pauseMs(100, controlPlane.patience) / 1000;
  await controlPlane.run(`until [[ $(${signatures}) == *jws-kubeconfig-${id}* ]]; do sleep ${pause}; done`);
  return { token, caCertHash };
}

export async function copySharedKeys(from: Remote, to: Remote): Promise<void> {
  const input = await from.run(`cd /etc/kubernetes/pki; tar -c ${SHARED_KEYS} | base64`, { secretOutput: true });
  await to.run('mkdir -p /etc/kubernetes/pki; base64 -d | tar -x -C /etc/kubernetes/pki', { input });
}
