import { existsSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import * as z from 'zod';
import { ADMIN_CONF } from '../../config/node-paths.js';
import type { Remote } from '../../machines/remote/remote.js';
import { writeAtomic } from '../../util/files.js';
import type { Connections } from './connections.js';
import type { Lab } from './lab.js';

// Only these fields are copied. A kubeconfig can also name a program to run, which a node must not choose for the host.
const kubeconfigSchema = z.object({
  clusters: z.tuple([z.object({ cluster: z.object({ 'certificate-authority-data': z.string() }) })]),
  users: z.tuple([
    z.object({ user: z.object({ 'client-certificate-data': z.string(), 'client-key-data': z.string() }) }),
  ]),
});

export type Kubeconfig = z.infer<typeof kubeconfigSchema>;

export function parseKubeconfig(text: string): Kubeconfig | undefined {
  try {
    return kubeconfigSchema.parse(parse(text));
  } catch {
    return undefined;
  }
}

/** Updates the host's kubeconfig from the control plane, if that has a valid one. */
export async function refreshKubeconfig(lab: Lab, controlPlane: Remote): Promise<void> {
  const admin = parseKubeconfig((await controlPlane.attempt(`cat ${ADMIN_CONF}`, { secretOutput: true })).stdout);
  // Commands that only read call this without the lock. They must not recreate the folder of a destroyed lab.
  if (!admin || !existsSync(lab.dir)) return;
  // Named after the lab throughout, so that it can be merged with other kubeconfigs.
  const name = `lab-${lab.name}`;
  // Every kubeadm certificate has the name `kubernetes`, also one that a student made without 127.0.0.1.
  const cluster = { ...admin.clusters[0].cluster, server: lab.apiUrl, 'tls-server-name': 'kubernetes' };
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name } }],
    clusters: [{ name, cluster }],
    users: [{ name, user: admin.users[0].user }],
  };
  await writeAtomic(lab.kubeconfig, stringify(kubeconfig, { lineWidth: 0 }), 0o600);
}

/** Updates the kubeconfig from `lab.apiNode`. False if that node is not reachable. */
export async function tryRefreshKubeconfig(lab: Lab, connections: Connections): Promise<boolean> {
  const controlPlane = await connections.to(lab.apiNode).catch(() => undefined);
  if (controlPlane) await refreshKubeconfig(lab, controlPlane);
  return controlPlane !== undefined;
}
