import { type Document, isMap, isScalar, parseAllDocuments, visit } from 'yaml';
import { messageOf } from '../../util/errors.js';
import { listOf, nearest } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import { KUBEADM_FIELDS, type KubeadmKind } from './kubeadm-fields.js';
import { type PatchProblem, typeProblems } from './patch-types.js';

export interface Patch {
  kind: KubeadmKind;
  settings: Record<string, unknown>;
}

const NODE_SETTINGS = /^nodeRegistration(=|\.(name|kubeletExtraArgs(=|\.node-ip)))/;

/** For each kind, the settings that come from the plan, in the form of `settingsIn`. */
const PLANNED: Record<KubeadmKind, RegExp[]> = {
  InitConfiguration: [/^localAPIEndpoint/, NODE_SETTINGS],
  JoinConfiguration: [/^(controlPlane|discovery)/, NODE_SETTINGS],
  ClusterConfiguration: [
    /^(networking|controlPlaneEndpoint|kubernetesVersion|imageRepository)/,
    /\.(advertise-address|cluster-cidr|service-cluster-ip-range|node-cidr-mask-size)/,
    // These blocks hold the certificate's names, the size of a node's pod range, and the names of images.
    /^(apiServer(\.certSANs)?|controllerManager(\.extraArgs)?|etcd(\.local)?|dns)=/,
  ],
  KubeletConfiguration: [/^(clusterDNS|clusterDomain)/],
  KubeProxyConfiguration: [/^(clusterCIDR|mode)=/],
};

const KINDS = Object.keys(KUBEADM_FIELDS) as KubeadmKind[];

export function readPatch(text: string): Patch | PatchProblem {
  const problem = (message: string, fix: string): PatchProblem => ({ message, why: 'lab cannot apply it.', fix });
  let documents: Record<string, unknown>[];
  try {
    documents = parseAllDocuments(text, { logLevel: 'error', prettyErrors: false }).flatMap(contentOf);
  } catch (error) {
    return problem(`this patch is not valid YAML (${messageOf(error)}).`, 'Check its indentation and its brackets.');
  }
  if (documents.length > 1) {
    return problem(`this patch has ${documents.length} YAML documents.`, 'Replace each `---` with a new item, `- |`.');
  }
  const { apiVersion: _, kind: written, ...settings } = Object(documents[0]);
  const kind = KINDS.find((known) => known === written);
  if (kind) return { kind, settings };
  const meant = nearest(String(written), KINDS);
  return problem(
    written === undefined
      ? 'this patch has no `kind`.'
      : `lab does not generate a document of kind ${JSON.stringify(written)}.`,
    meant ? `Did you mean \`kind: ${meant}\`?` : `Start the patch with \`kind:\` and ${listOf(KINDS, 'or')}.`,
  );
}

/** As in the lab file, a key with no value is ignored. Only an explicit `null` removes a key. */
function contentOf(document: Document): Record<string, unknown>[] {
  if (document.errors[0]) throw document.errors[0];
  const isEmpty = (node: unknown): boolean => node === null || (isScalar(node) && node.value === null && !node.source);
  visit(document, { Pair: (_, { value }) => (isEmpty(value) ? visit.REMOVE : undefined) });
  return isMap(document.contents) ? [document.toJS({ maxAliasCount: 0 })] : [];
}

export function patchProblems(patches: string[]): Problem[] {
  return patches.flatMap((text, index) =>
    problemsIn(readPatch(text)).map((problem) => ({
      id: 'invalid-patch',
      path: ['kubeadmPatches', index],
      ...problem,
    })),
  );
}

function problemsIn(patch: Patch | PatchProblem): PatchProblem[] {
  if (!('kind' in patch)) return [patch];
  const wrongTypes = typeProblems(patch.settings, KUBEADM_FIELDS[patch.kind], []);
  if (wrongTypes.length > 0) return wrongTypes;
  const planned = settingsIn(patch.settings).find((setting) => PLANNED[patch.kind].some((form) => form.test(setting)));
  if (!planned) return [];
  const why = 'lab sets this value from the plan. The other generated files would not match it.';
  const fix = "Remove it from the patch. For an address or a version, use the lab file's own key.";
  return [{ message: `this patch changes \`${planned.replace(/=$/, '')}\`.`, why, fix }];
}

/**
 * The path of every key. A list item is identified by its name. A key with a scalar value replaces everything
 * below it, and its path ends in an equals sign.
 */
function settingsIn(value: unknown, path: string[] = []): string[] {
  if (typeof value !== 'object' || value === null) return [`${path.join('.')}=`];
  const entries = Array.isArray(value) ? value.map((item) => [item?.name, item]) : Object.entries(value);
  return [path.join('.'), ...entries.flatMap(([key, item]) => settingsIn(item, [...path, String(key)]))];
}
