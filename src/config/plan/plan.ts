import type { CniName } from '../cni/index.js';
import type { ImageName, LabSpec } from '../labfile/schema.js';
import type { ProviderName } from '../providers.js';
import type { Versions } from './versions.js';

export const SOURCE_NAMES = ['upstream', 'packages'] as const;
export type SourceName = (typeof SOURCE_NAMES)[number];

export type Role = 'control-plane' | 'worker';

/** Each address, range and name of a lab, once. Everything that is rendered, booted or checked derives from it. */
export interface Plan {
  name: string;
  /** Tells this lab's machines and networks from those of every other lab on the host. */
  id: string;
  description: string;
  provider: ProviderName;
  source: SourceName;
  /** A full version without the v, such as 1.36.4. */
  kubernetes: string;
  cni: CniName;
  flannelBackend: LabSpec['flannel']['backend'];
  calico: LabSpec['calico'];
  proxyMode: LabSpec['kubeProxy']['mode'];
  /** The full version whose programs and images the nodes also carry. */
  upgradeTo?: string;
  kubeadmPatches: string[];
  /** Files on the host, applied once the pod network is there. */
  manifests: string[];
  /** Prepare the machines and stop before kubeadm. */
  bare: boolean;
  os: LabSpec['os'];
  box?: LabSpec['box'];
  /** The account for SSH. It has sudo. */
  user: string;
  /** Where nodes keep kubeadm and its kin. */
  binDir: string;
  network: PlannedNetwork;
  api: PlannedApi;
  /** Control planes come first. */
  nodes: [PlannedNode, ...PlannedNode[]];
  ports: LabSpec['ports'];
  images: PlannedImage[];
  /** What was taken from the version tables, or from the lab's state if the lab exists. */
  versions: Versions;
}

export interface PlannedNetwork {
  mode: LabSpec['network']['mode'];
  nodes: string;
  pods: string;
  services: string;
  nat: NatNetwork;
  /** Present in a dual-stack lab. */
  ipv6?: { nodes: string; pods: string; services: string };
  /** A further network that all nodes are on, and that the cluster must not use. */
  decoy?: string;
  /** The size of each node's share of the pod range. */
  podPrefixPerNode: number;
  mtu: number;
  clusterDns: string;
  /** Where CoreDNS sends names from outside the cluster. */
  resolvers: string[];
}

/** The network of each node's first NIC, which holds the default route. */
export interface NatNetwork {
  label: string;
  range: string;
  gateway: string;
  resolver: string;
  /** The address that all nodes share, where each sits behind a NAT of its own. */
  guest?: string;
}

export interface PlannedApi {
  /** cp1's, or one that leads to whichever control plane serves. */
  address: string;
  isShared: boolean;
  port: number;
  serviceAddress: string;
  certificateNames: string[];
}

export interface PlannedNode {
  name: string;
  role: Role;
  /** On the cluster network. */
  address: string;
  address6?: string;
  cpus: number;
  memoryMiB: number;
  /** Lower case, with colons. NICs are told apart by these, because their names vary. */
  macs: { nat: string; cluster: string };
  /** In the machine's order. Under a shared NAT, the cluster's is the only one. */
  nics: PlannedNic[];
}

export interface PlannedNic {
  network: 'nat' | 'cluster' | 'decoy';
  mac: string;
  /** With prefix lengths. None where the NAT gives it one. */
  addresses: string[];
}

export interface PlannedImage {
  name: ImageName | `extra-${number}` | `next-${ImageName}`;
  /** What nodes and manifests call it. */
  reference: string;
  /** Absent where the source has no such image and nothing overrides it. */
  origin?: { kind: 'registry'; reference: string } | { kind: 'archive'; file: string } | { kind: 'packages' };
  controlPlaneOnly: boolean;
}
