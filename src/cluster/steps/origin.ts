// Decides from the nodes' marks whether cp1 forms the cluster or joins it.
import type { Plan } from '../../config/plan/plan.js';
import type { Consent } from '../../util/consent.js';
import { hostLacks } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import type { BootedNode } from './await-boot.js';
import { MARKS } from './marks.js';

export interface Origin {
  /** A control plane that has the cluster. Absent if there is no cluster yet. */
  member?: BootedNode;
  /** False once cp1 has been replaced: it then joins like any other node. */
  cp1Forms: boolean;
  /** Workers of a cluster that was lost. */
  orphans: BootedNode[];
}

export const NEW_CLUSTER: Origin = { cp1Forms: true, orphans: [] };

const JOINED = ['join.done', 'pod-network.done'];
const ETCD_DATABASE = '/var/lib/etcd/member/snap/db';
const KINDS = 'deployments|daemonsets|statefulsets|pods|configmaps|secrets|persistentvolumeclaims';
// Read from etcd's file, because the API server of an incomplete cluster may not respond.
const LIST_OBJECTS = `grep -saoE '/registry/(minions|(${KINDS})/[a-z0-9-]+)/[a-z0-9.-]+' ${ETCD_DATABASE} | sort -u`;
const NOT_THE_USERS = /\/(kube-system|kube-public|lab-check)\/|\/kube-root-ca\.crt$|\/minions\/cp1$/;

const isMember = ({ marks }: BootedNode): boolean => marks.includes('init.done') || marks.includes('join.done');
const namesOf = (nodes: BootedNode[]): string => listOf(nodes.map(({ remote }) => remote.node));

/** Changes nothing. It asks first if continuing would delete a cluster. `nodes` are in the plan's order. */
export async function findOrigin(plan: Plan, nodes: BootedNode[], consent: Consent): Promise<Origin> {
  const [first] = nodes as [BootedNode];
  if (isMember(first)) return { member: first, cp1Forms: first.marks.includes('init.done'), orphans: [] };

  const controlPlanes = nodes.filter((_node, index) => plan.nodes[index]?.role === 'control-plane');
  const survivors = controlPlanes.filter(isMember);
  if (survivors.length > controlPlanes.length / 2) return { member: survivors[0], cp1Forms: false, orphans: [] };
  if (survivors.length > 0) {
    throw hostLacks(
      `cp1 is a new machine, and it cannot join the cluster: etcd remains only on ${namesOf(survivors)}.`,
      `etcd needs more than half of its ${controlPlanes.length} members. Its data is still in /var/lib/etcd on ${namesOf(survivors)}.`,
      `Restore a snapshot, recover etcd manually, or delete the lab with \`lab destroy ${plan.name}\`.`,
    );
  }

  const orphans = nodes.filter(isMember);
  if (orphans.length > 0) {
    await consent(
      `cp1 is a new machine, and the cluster of ${plan.name} was lost with the old cp1. ` +
        `This creates a new, empty cluster, and resets ${namesOf(orphans)} to join it (kubeadm reset).`,
    );
  } else if (first.marks.includes('init.begun')) {
    await askIfInUse(first, consent);
  }
  return { cp1Forms: true, orphans };
}

/** Makes the node join again. Its `join.begun` mark stays, so it is reset first. */
export async function forgetJoin(node: BootedNode): Promise<void> {
  await node.remote.run(`cd ${MARKS}; rm -f ${JOINED.join(' ')}`);
  node.marks = node.marks.filter((mark) => !JOINED.includes(mark));
}

/** After a failed `up`, the user may have finished the cluster by hand and worked in it. */
async function askIfInUse({ remote }: BootedNode, consent: Consent): Promise<void> {
  const { stdout } = await remote.attempt(LIST_OBJECTS);
  const [example] = stdout.split('\n').filter((key) => key !== '' && !NOT_THE_USERS.test(key));
  if (!example) return;
  const object = example.replace('/registry/', '').replace(/^minions/, 'nodes');
  await consent(
    `An earlier \`kubeadm init\` did not finish, but the cluster on cp1 has been used since: it has ${object}. ` +
      'This deletes that cluster (kubeadm reset) and creates a new one.',
  );
}
