import type { Architecture } from '../util/platform.js';
import type { Plan, PortForward } from './plan/plan.js';

/** The size of every VM's disk. Disks are sparse, so they take only what is written to them. */
export const DISK_GIB = 32;

/** The disk is on port 0 of this controller, and the Vagrantfile puts the seed on port 1. */
export const CONTROLLER = 'disks';

export interface BoxBuild {
  /** The name of a VM that exists only to be exported. */
  vm: string;
  folder: string;
  image: string;
  disk: string;
  ovf: string;
}

const HARDWARE = {
  amd64: {
    create: ['--ostype', 'Linux_64'],
    // Without the I/O APIC a guest gets one CPU, however many it is given.
    board: ['--ioapic', 'on', '--graphicscontroller', 'vmsvga'],
    bus: 'sata',
  },
  arm64: {
    // VirtualBox 7.1 has no Linux_arm64. The type only picks default settings, so it suits Debian too.
    create: ['--ostype', 'Ubuntu_arm64', '--platform-architecture', 'arm'],
    board: ['--firmware', 'efi', '--chipset', 'armv8virtual', '--graphicscontroller', 'qemuramfb'],
    bus: 'virtio',
  },
};

/** The VBoxManage commands that turn a disk image into an appliance. `lab` runs them, and the README shows them. */
export function virtualboxRecipe({ vm, folder, image, disk, ovf }: BoxBuild, arch: Architecture): string[][] {
  const { create, board, bus } = HARDWARE[arch];
  return [
    // VirtualBox reads qcow2, but can resize only its own format.
    ['clonemedium', 'disk', image, disk, '--format', 'VDI'],
    ['closemedium', 'disk', image],
    ['modifymedium', 'disk', disk, '--resize', String(DISK_GIB * 1024)],
    ['createvm', '--name', vm, ...create, '--basefolder', folder, '--register'],
    ['modifyvm', vm, ...board, '--vram', '16', '--boot1', 'disk', '--boot2', 'none', '--nic1', 'nat'],
    ['storagectl', vm, '--name', CONTROLLER, '--add', bus, '--portcount', '2'],
    ['storageattach', vm, '--storagectl', CONTROLLER, '--port', '0', '--type', 'hdd', '--medium', disk],
    ['export', vm, '--output', ovf],
    ['unregistervm', vm, '--delete'],
  ];
}

/** The VBoxManage arguments that create the shared NAT network, with its forwarded ports. */
export function natNetworkCommand({ id, network, nodes }: Plan, forwards: PortForward[]): string[] {
  const rules = forwards.flatMap(({ node, guest, host }) => [
    '--port-forward-4',
    `tcp${host}:tcp:[127.0.0.1]:${host}:[${nodes.find(({ name }) => name === node)?.address}]:${guest}`,
  ]);
  return ['natnetwork', 'add', '--netname', id, '--network', network.nodes, '--enable', '--dhcp', 'off', ...rules];
}
