import { CNIS } from '../../config/cni/index.js';
import type { Plan, PlannedNic, PlannedNode } from '../../config/plan/plan.js';

/** What there is to draw of a lab, whether it comes from the plan or from the nodes. */
export interface Picture {
  title: string;
  caption: string;
  networks: { id: PlannedNic['network']; label: string; isPerNode: boolean }[];
  nodes: PictureNode[];
}

export interface PictureNode {
  name: string;
  role: string;
  /** Why the node's parts are not its current ones, or are missing. */
  status?: 'stopped' | 'no answer' | 'unknown';
  pod?: Part;
  bridge?: Part;
  /** `over` names the NIC that carries it. */
  tunnel?: Part & { over?: string };
  nics: (Part & { network: PlannedNic['network'] })[];
}

export interface Part {
  name: string;
  lines: string[];
  isDown?: boolean;
}

/** Devices have no names before they exist, and the cluster decides which part of the pod range a node gets. */
export function pictureOfPlan(plan: Plan): Picture {
  const { network, cni } = plan;
  const tunnel = CNIS[cni].tunnel(plan);
  const nodeOf = (node: PlannedNode): PictureNode => {
    const nics = node.nics.map(({ network: id, addresses }, index) => ({
      name: `NIC ${index + 1}`,
      network: id,
      lines: addresses.length > 0 ? addresses : [network.nat.guest ?? 'by DHCP'],
    }));
    const over = nics.find((nic) => nic.network === 'cluster')?.name;
    return {
      name: node.name,
      role: node.role.replace('-', ' '),
      pod: { name: 'pods', lines: [`a /${network.podPrefixPerNode} of ${network.pods}`] },
      bridge: CNIS[cni].usesBridge ? { name: 'bridge', lines: ["the pods' gateway"] } : undefined,
      tunnel: tunnel ? { name: `${tunnel.toUpperCase()} tunnel`, lines: [`ends at ${node.address}`], over } : undefined,
      nics,
    };
  };
  return { ...frameOf(plan), nodes: plan.nodes.map(nodeOf) };
}

/** The wires and ranges, which nothing on a node can change. */
export function frameOf({ name, cni, network, api }: Plan): Omit<Picture, 'nodes'> {
  const { nat, nodes, decoy, ipv6, mode } = network;
  const isShared = mode === 'shared-nat';
  const ranges = (key: 'nodes' | 'pods' | 'services'): string =>
    [network[key], ipv6?.[key]].filter(Boolean).join(' and ');
  const networks: Picture['networks'] = [];
  const natLabel = nat.guest ? 'own NAT' : `NAT network ${nat.range}`;
  const clusterLabel = isShared ? `shared NAT network ${nodes}` : `cluster network ${ranges('nodes')}`;
  if (!isShared) networks.push({ id: 'nat', label: natLabel, isPerNode: nat.guest !== undefined });
  networks.push({ id: 'cluster', label: clusterLabel, isPerNode: false });
  if (decoy) networks.push({ id: 'decoy', label: `decoy network ${decoy}`, isPerNode: false });
  return {
    title: name,
    caption: `CNI ${cni} · pods ${ranges('pods')} · services ${ranges('services')} · API ${api.address}:${api.port}`,
    networks,
  };
}
