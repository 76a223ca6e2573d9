import { renderTemplate } from '../../util/template.js';
import type { Plan, PlannedNode } from '../plan/plan.js';
import { type Credentials, describeNode } from './node-setup.js';
import { offlineScript } from './offline.js';
import { viewOf } from './view.js';

/** The files of a NoCloud seed, by name. */
export type Seed = Record<'user-data' | 'meta-data' | 'network-config', string> & { 'vendor-data'?: string };

/** Keys go in vendor-data, so that a running lab has the same user-data that `lab render` shows. */
export function renderSeed(plan: Plan, node: PlannedNode, credentials?: Credentials): Seed {
  const view = viewOf(plan, node);
  return {
    'user-data': renderTemplate('cloud-init/user-data', { ...view, setup: describeNode(plan, node) }),
    'meta-data': renderTemplate('cloud-init/meta-data', { ...view, offline: credentials?.offline }),
    'network-config': renderTemplate('cloud-init/network-config', view),
    ...(credentials && { 'vendor-data': renderVendorData(plan, credentials) }),
  };
}

function renderVendorData(plan: Plan, { authorizedKey, hostKey, offline }: Credentials): string {
  const goOffline = offline && offlineScript(plan, true);
  return renderTemplate('cloud-init/vendor-data', { authorizedKey, hostKey, goOffline });
}
