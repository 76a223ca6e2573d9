import type { Plan, PlannedNode } from '../plan/plan.js';
import { Range } from '../plan/range.js';

const VXLAN_OVERHEAD = 50;

/** What templates see: the plan, and the forms of its values that a template cannot work out. */
export function viewOf(plan: Plan, node: PlannedNode = plan.nodes[0]): object {
  const images = plan.images.map(({ name, reference }) => {
    const [, repository, tag] = /^(.*)\/[^/]+?[:@]([^/]+)$/.exec(reference) ?? [];
    return [name, { reference, repository, tag }];
  });
  const controlPlanes = plan.nodes.filter(({ role }) => role === 'control-plane');
  return {
    ...plan,
    node,
    image: Object.fromEntries(images),
    apiEndpoint: `${plan.api.address}:${plan.api.port}`,
    nodeAddressWithPrefix: `${node.address}/${Range.of(plan.network.nodes).prefix}`,
    tunnelMtu: plan.network.mtu - VXLAN_OVERHEAD,
    inContainer: plan.provider === 'container',
    isControlPlane: node.role === 'control-plane',
    loneControlPlane: controlPlanes.length === 1,
    hasWorkers: controlPlanes.length < plan.nodes.length,
  };
}
