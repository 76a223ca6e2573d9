import { renderTemplate } from '../../util/template.js';
import type { Plan, PlannedNode } from '../plan/plan.js';
import { patched } from './patch.js';
import { viewOf } from './view.js';

export interface JoinSecrets {
  token: string;
  caCertHash: string;
}

/** Valid in format, so that the file passes validation. They give no access. */
export const JOIN_PLACEHOLDERS: JoinSecrets = {
  token: `${'0'.repeat(6)}.${'0'.repeat(16)}`,
  caCertHash: `sha256:${'0'.repeat(64)}`,
};

export function kubeadmAction(plan: Plan, node: PlannedNode): 'init' | 'join' {
  return node.name === plan.nodes[0].name ? 'init' : 'join';
}

export function renderKubeadm(plan: Plan, node: PlannedNode): string {
  const view = { ...viewOf(plan, node), ...JOIN_PLACEHOLDERS };
  const registration = renderTemplate('kubeadm/registration.yaml', view).trimEnd();
  const text = renderTemplate(`kubeadm/${kubeadmAction(plan, node)}.yaml`, { ...view, registration });
  return plan.kubeadmPatches.length > 0 ? patched(text, plan.kubeadmPatches) : text;
}
