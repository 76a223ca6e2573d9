// What differs between providers. Code and templates ask for a trait, never for a provider's name.

import type { Architecture } from '../util/platform.js';
import type { LabSpec } from './labfile/schema.js';
import type { NatNetwork } from './plan/plan.js';
import type { VagrantProviderName } from './vagrant-providers.js';

/** In the order of preference. Add a name here, and the compiler lists what it lacks. */
export const PROVIDER_NAMES = ['virtualbox', 'libvirt', 'qemu', 'container', 'incus', 'incus-container'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** For planning and rendering when no provider is named. `up` picks the first that works. */
export const DEFAULT_PROVIDER: ProviderName = PROVIDER_NAMES[0];

export interface ProviderTraits {
  /** The computers that can run it. */
  hosts: Record<Architecture, NodeJS.Platform[]>;
  /** The network of each node's first NIC. */
  nat: NatNetwork;
  /** For each mode that it does not support, the reason. */
  unsupportedModes: Partial<Record<LabSpec['network']['mode'], string>>;
  /** Whether the host limits the ranges of host-only networks. */
  limitsHostOnlyRanges: boolean;
  /** Nodes run on a server, which may be another computer. This computer's memory and processor say nothing of it. */
  usesServer: boolean;
  /** The snapshot of a running lab also stores the nodes' memory on the disk. */
  snapshotsHaveMemory: boolean;
  /** Nodes use the host's kernel. They boot no image, and must not change or check its clock, swap and settings. */
  sharesKernel: boolean;
  /** NICs are eth0, eth1 and so on. Otherwise they are found by MAC address. */
  hasFixedNicNames: boolean;
  /** The NAT NIC has a static address, gateway and resolver. Otherwise it uses DHCP. */
  hasStaticNat: boolean;
  /** Nodes can boot a Vagrant box, and not only a disk image. */
  bootsBoxes: boolean;
  /** Its firmware can pass a complete Ignition file to the guest. */
  passesIgnitionFile: boolean;
  /** The provider keeps nodes offline from outside, and a change takes effect when they start. */
  enforcesOffline: boolean;
  /** root on a node cannot become root on the host, so a class can share a server. */
  isolatesNodes: boolean;
  /** The host resources that one node uses. `assigned` means the memory in the lab file. */
  footprint: { memoryMiB: number | 'assigned'; diskGiB: number; nodesPerCore: number };
  /** The provider of the Vagrantfile that `lab render` writes. A provider without Vagrant names the closest one. */
  vagrantProvider: VagrantProviderName;
}

const PRIVATE_NAT = { range: '10.0.2.0/24', gateway: '10.0.2.2', resolver: '10.0.2.3', guest: '10.0.2.15' };

const VIRTUAL_MACHINES = {
  usesServer: false,
  snapshotsHaveMemory: true,
  sharesKernel: false,
  hasFixedNicNames: false,
  hasStaticNat: false,
  bootsBoxes: true,
  enforcesOffline: false,
  isolatesNodes: true,
  // The number for each core is an estimate.
  footprint: { memoryMiB: 'assigned', diskGiB: 2.5, nodesPerCore: 4 },
} as const;

const INCUS = {
  hosts: { amd64: ['linux', 'darwin', 'win32'], arm64: ['linux', 'darwin', 'win32'] },
  nat: { label: "the nodes' NAT network", ...PRIVATE_NAT },
  unsupportedModes: { 'host-only': "It does not connect labs to the server's networks." },
  limitsHostOnlyRanges: false,
  usesServer: true,
  snapshotsHaveMemory: false,
  hasStaticNat: true,
  bootsBoxes: false,
  passesIgnitionFile: false,
  enforcesOffline: true,
  isolatesNodes: true,
  vagrantProvider: 'virtualbox',
} satisfies Partial<ProviderTraits>;

export const PROVIDER_TRAITS: Record<ProviderName, ProviderTraits> = {
  virtualbox: {
    ...VIRTUAL_MACHINES,
    hosts: { amd64: ['linux', 'darwin', 'win32'], arm64: ['darwin'] },
    nat: { label: "VirtualBox's NAT network", ...PRIVATE_NAT },
    unsupportedModes: {},
    limitsHostOnlyRanges: true,
    passesIgnitionFile: false,
    vagrantProvider: 'virtualbox',
  },
  libvirt: {
    ...VIRTUAL_MACHINES,
    hosts: { amd64: ['linux'], arm64: [] },
    nat: {
      label: "libvirt's management network",
      range: '192.168.121.0/24',
      gateway: '192.168.121.1',
      resolver: '192.168.121.1',
    },
    unsupportedModes: {
      'shared-nat': 'vagrant-libvirt finds a machine by its DHCP lease, but these nodes have static addresses.',
    },
    limitsHostOnlyRanges: false,
    passesIgnitionFile: true,
    vagrantProvider: 'libvirt',
  },
  qemu: {
    ...VIRTUAL_MACHINES,
    hosts: { amd64: ['linux', 'darwin', 'win32'], arm64: ['linux', 'darwin'] },
    nat: { label: "QEMU's NAT network", ...PRIVATE_NAT },
    unsupportedModes: {
      'host-only': 'Only root can give the host an address on the network, and it runs without root.',
    },
    limitsHostOnlyRanges: false,
    // Offline, QEMU's DHCP server names no gateway. kubeadm and the pod networks need a default route.
    hasStaticNat: true,
    bootsBoxes: false,
    passesIgnitionFile: true,
    enforcesOffline: true,
    vagrantProvider: 'virtualbox',
  },
  container: {
    hosts: { amd64: ['linux'], arm64: ['linux'] },
    nat: { label: "the nodes' NAT network", ...PRIVATE_NAT },
    unsupportedModes: { 'host-only': "It does not connect labs to the host's networks." },
    limitsHostOnlyRanges: false,
    usesServer: false,
    snapshotsHaveMemory: false,
    sharesKernel: true,
    hasFixedNicNames: true,
    hasStaticNat: true,
    bootsBoxes: false,
    passesIgnitionFile: false,
    enforcesOffline: true,
    isolatesNodes: false,
    // Twelve idle nodes use a little over half of a core.
    footprint: { memoryMiB: 350, diskGiB: 1.2, nodesPerCore: 12 },
    vagrantProvider: 'virtualbox',
  },
  incus: { ...VIRTUAL_MACHINES, ...INCUS },
  'incus-container': {
    ...INCUS,
    sharesKernel: true,
    hasFixedNicNames: true,
    footprint: { memoryMiB: 450, diskGiB: 2, nodesPerCore: 12 },
  },
};

export function traitsOf({ provider }: { provider: ProviderName }): ProviderTraits {
  return PROVIDER_TRAITS[provider];
}

export function providersWhere(condition: (traits: ProviderTraits) => boolean): ProviderName[] {
  return PROVIDER_NAMES.filter((name) => condition(PROVIDER_TRAITS[name]));
}
