import { parseAllDocuments } from 'yaml';
import { CNIS } from '../../config/cni/index.js';
import { imageNamed } from '../../config/plan/images.js';
import type { Plan } from '../../config/plan/plan.js';
import { renderTemplate } from '../../util/template.js';
import { allFinished } from '../../util/wait.js';
import type { Api } from './api.js';

export const PROBE_NAMESPACE = 'lab-check';
export const PROBE_PORT = 8080;
export const GUARDED_PORT = 8081;
export const LARGE_BYTES = 512 * 1024;
export const IN_NAMESPACE = `/api/v1/namespaces/${PROBE_NAMESPACE}`;

interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string };
}

/** A small web server on each node. They stay, so that the next check is quick and students can use them. */
export async function ensureProbes(api: Api, plan: Plan): Promise<void> {
  const text = renderTemplate('checks/probes.yaml', {
    nodes: plan.nodes,
    image: imageNamed(plan, 'probe').reference,
    namespace: PROBE_NAMESPACE,
    port: PROBE_PORT,
    guardedPort: CNIS[plan.cni].enforcesPolicy ? GUARDED_PORT : false,
    dualStack: plan.network.ipv6 !== undefined,
    largeBytes: LARGE_BYTES,
  });
  const manifests = parseAllDocuments(text).map((document) => document.toJS() as Manifest);
  // The namespace and its service account must exist before the other objects.
  for (const manifest of manifests.slice(0, 2)) await apply(api, manifest);
  await allFinished(manifests.slice(2).map((manifest) => apply(api, manifest)));
}

export function collectionOf({ apiVersion, kind }: Omit<Manifest, 'metadata'>, namespace?: string): string {
  const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return `${group}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase().replace(/y$/, 'ie')}s`;
}

export function apply(api: Api, manifest: Manifest): Promise<void> {
  const { name, namespace } = manifest.metadata;
  return api.applyOnce(`${collectionOf(manifest, namespace)}/${name}`, manifest);
}
