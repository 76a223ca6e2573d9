import { packageFile } from '../../util/paths.js';
import type { Architecture } from '../../util/platform.js';
import { Range } from '../../util/range.js';
import { renderFile } from '../../util/template.js';
import { boxOf } from '../boxes.js';
import { BUNDLE_DISK } from '../bundle-files.js';
import type { Plan, PlannedNode, PortForward } from '../plan/plan.js';
import { PROVIDER_TRAITS } from '../providers.js';
import { vagrantTraitsOf } from '../vagrant-providers.js';
import { CONTROLLER, DISK_GIB } from '../virtualbox-recipe.js';
import { setupFileName, setupMethodOf } from './first-boot.js';

/** The values that are known only when a lab starts on a particular host. */
export interface Launch {
  forwards: PortForward[];
  keyFile: string;
  /** The factor that all timeouts are multiplied by. */
  timeoutScale: number;
  offline: boolean;
  arch: Architecture;
  hasBundleDisk?: boolean;
  libvirt?: LibvirtHost;
}

export interface LibvirtHost {
  driver: 'kvm' | 'qemu';
  poolFolder: string;
}

/** The boot timeout: how long to wait for SSH on a host of normal speed. */
export const BOOT_SECONDS = 300;

export const DEFAULT_LIBVIRT: LibvirtHost = { driver: 'kvm', poolFolder: '/var/lib/libvirt/images' };

/** The hypervisor's name for a node. A lab id has no underscore, so a prefix matches only one lab's machines. */
export function machineName(id: string, node: string): string {
  return `${id}_${node}`;
}

export function decoyNetworkName(id: string): string {
  return `${id}_decoy`;
}

export function managementNetworkName(id: string): string {
  return `${id}_management`;
}

/** On libvirt, a lab with no stored range uses vagrant-libvirt's default network. */
export function hasOwnManagementNetwork({ network }: Plan): boolean {
  return network.nat.range !== PROVIDER_TRAITS.libvirt.nat.range;
}

/** The file in a lab's folder that marks a finished first boot. Vagrant removes it together with the machine. */
export function bootMark(provider: string, node: string): string {
  return `.vagrant/machines/${node}/${provider}/lab_booted`;
}

/** In place of a node's name, for a file that all nodes read. */
export const SHARED = 'shared';

/** The name of one of a node's files in libvirt's storage pool. */
export function volumeName(id: string, node: string, file: string): string {
  return `${machineName(id, node)}_${file}`;
}

/** Without `launch`, renders a Vagrantfile for the user to run manually. */
export function renderVagrantfile(plan: Plan, launch?: Launch): string {
  const box = boxOf(plan, 'amd64');
  const timeoutScale = launch?.timeoutScale ?? 1;
  return renderFile(packageFile('Vagrantfile.hbs'), {
    ...plan,
    isManual: !launch,
    keyFile: launch?.keyFile ?? '',
    offline: launch?.offline ?? false,
    bundleDisk: (launch?.hasBundleDisk ?? false) && {
      file: BUNDLE_DISK,
      inPool: poolPath(plan, SHARED, BUNDLE_DISK, launch),
    },
    isX86: launch?.arch === 'amd64',
    managementNetwork: hasOwnManagementNetwork(plan) && managementNetworkName(plan.id),
    boxName: box.name,
    boxUser: plan.box && plan.box.user !== 'vagrant' && plan.box.user,
    setupMethod: setupMethodOf(plan),
    libvirt: launch?.libvirt ?? DEFAULT_LIBVIRT,
    parts: Object.fromEntries(['provider', 'nic', 'node'].map((part) => [part, `vagrant/${plan.provider}/${part}.rb`])),
    prefix: machineName(plan.id, ''),
    controller: CONTROLLER,
    diskGiB: DISK_GIB,
    seconds: {
      boot: Math.ceil(BOOT_SECONDS * timeoutScale),
      halt: Math.ceil(60 * timeoutScale),
      connect: Math.ceil(15 * timeoutScale),
    },
    nodes: plan.nodes.map((node) => nodeView(plan, node, launch)),
  });
}

function poolPath({ id }: Plan, node: string, file: string, launch?: Launch): string {
  return `${(launch?.libvirt ?? DEFAULT_LIBVIRT).poolFolder}/${volumeName(id, node, file)}`;
}

function nodeView(plan: Plan, node: PlannedNode, launch?: Launch): object {
  const inPool = (file: string): string => poolPath(plan, node.name, file, launch);
  const setupFile = setupFileName(plan, node);
  const forwards = launch ? (vagrantTraitsOf(plan).forwardsPorts ? launch.forwards : []) : defaultForwards(plan);
  const own = forwards.filter((forward) => forward.node === node.name);
  const sharesNat = plan.network.mode === 'shared-nat';
  return {
    ...node,
    machine: machineName(plan.id, node.name),
    slots: node.nics.map(({ mac }, index) => ({ number: index + 1, bareMac: mac.replaceAll(':', '') })),
    privateNics: node.nics.slice(1).map(({ network, mac, addresses: [address = ''] }, index) => ({
      ordinal: index === 0 ? 'second' : 'third',
      mac,
      address: address.replace(/\/.*/, ''),
      netmask: Range.of(address).netmask,
      network: network === 'decoy' ? decoyNetworkName(plan.id) : plan.id,
      hostOnly: network === 'cluster' && plan.network.mode === 'host-only',
    })),
    sshPort: sharesNat && own.find(({ guest }) => guest === 22)?.host,
    setupFile: `nodes/${node.name}/${setupFile}`,
    bootMark: bootMark(plan.provider, node.name),
    serialLog: `nodes/${node.name}/serial.log`,
    pool: {
      setupFile: inPool(setupFile),
      serialLog: inPool('serial.log'),
      // QEMU reads a comma as the end of a value, unless it is doubled.
      firmwareOption: `name=opt/com.coreos/config,file=${inPool(setupFile).replaceAll(',', ',,')}`,
    },
    forwards: (sharesNat ? [] : own).map((forward) => ({
      ...forward,
      id: forward.guest === 22 ? 'ssh' : `tcp${forward.host}`,
    })),
  };
}

/** For a Vagrantfile that is run manually. */
export function defaultForwards({ nodes, api, ports, network }: Plan): PortForward[] {
  return [
    // Vagrant picks SSH's ports itself, where it can.
    ...(network.mode === 'shared-nat' ? nodes : []).map(({ name }, index) => ({
      node: name,
      guest: 22,
      host: 2200 + index,
    })),
    { node: nodes[0].name, guest: api.port, host: api.port },
    // Only root may listen below 1024.
    ...ports.map((port) => ({ ...port, host: port.host ?? (port.guest < 1024 ? 8000 : 0) + port.guest })),
  ];
}
