import { BUNDLE_DISK } from '../../../config/bundle-files.js';
import type { Plan, PlannedNic, PlannedNode } from '../../../config/plan/plan.js';
import { setupFileName, setupMethodOf } from '../../../config/render/first-boot.js';
import { machineName } from '../../../config/render/vagrantfile.js';
import type { Architecture } from '../../../util/platform.js';
import type { Machines } from '../provider.js';
import { bundleDiskOf } from '../vm/shared-files.js';
import { DISK, SERIAL_LOG, type SwitchPort } from './layout.js';

export type Accelerator = 'kvm' | 'hvf' | 'whpx' | 'tcg';

/** What runs a machine on this host. */
export interface Engine {
  program: string;
  arch: Architecture;
  accelerator: Accelerator;
  /** UEFI, for arm64. On amd64 every image boots with the BIOS that QEMU includes. */
  firmware?: string;
}

/** A machine's command, without its connections to the lab. These depend on the host, and `launch.ts` adds them. */
export interface MachineCommand {
  command: string[];
  /** The command refers to a netdev for each, with the same id. */
  ports: SwitchPort[];
}

const CPUS: Record<Architecture, Partial<Record<Accelerator, string>>> = {
  amd64: {
    // Hypervisor.framework has no 1 GiB pages, and QEMU cannot run AVX-512 on it.
    hvf: 'host,pdpe1gb=off,avx512vl=off',
    // `max` crashes on some processors. The additions make x86-64-v2, which the RHEL family needs.
    whpx: 'qemu64,ssse3=on,sse4.1=on,sse4.2=on,popcnt=on,aes=on',
    // Newer models are slower, because some of their instructions are slow to emulate.
    tcg: 'Nehalem',
  },
  arm64: { tcg: 'cortex-a72' },
};

const BOARDS: Record<Architecture, string> = { amd64: 'q35', arm64: 'virt' };
// The PCI slots that VirtualBox uses on amd64, so NICs have the same names: enp0s3, enp0s8 and enp0s9.
const NIC_SLOTS = [3, 8, 9];

/** QEMU with a processor, and no devices. */
export function engineCommand({ program, arch, accelerator, firmware }: Engine): string[] {
  return [
    ...[program, '-nodefaults', '-no-user-config', '-display', 'none'],
    ...['-machine', BOARDS[arch], '-accel', accelerator, '-cpu', CPUS[arch][accelerator] ?? 'host'],
    ...(firmware ? ['-bios', firmware] : []),
  ];
}

/**
 * It runs in the node's folder, and names its files without a path. So commas need no escaping, sockets have short
 * names, and Windows' code page does not matter.
 */
export function machineCommand(engine: Engine, machines: Machines, node: PlannedNode): MachineCommand {
  const command = [
    ...engineCommand(engine),
    ...['-name', machineName(machines.id, node.name), '-smp', `cpus=${node.cpus},sockets=1`, '-m', `${node.memoryMiB}`],
    ...['-serial', `file:${SERIAL_LOG}`],
    // The boot loader of Debian's image needs a video card.
    ...(engine.arch === 'amd64' ? ['-device', 'VGA,addr=2'] : []),
    ...['-drive', `id=disk,if=none,format=qcow2,discard=unmap,file=${DISK}`],
    ...['-device', 'virtio-blk-pci,drive=disk,addr=4,bootindex=0'],
    ...setupOptions(machines.plan, node),
    ...['-device', 'virtio-rng-pci,addr=6'],
    ...(bundleDiskOf(machines) ? readOnlyDisk('bundle', `../../${BUNDLE_DISK}`, 7) : []),
    ...['-netdev', natOption(machines, node)],
    ...node.nics.flatMap((nic, index) => ['-device', nicOption(nic, index)]),
  ];
  const ports = node.nics.flatMap(({ network }) => (network === 'nat' ? [] : [network]));
  if (node.nics.some(({ network }) => network === 'nat')) return { command, ports };
  // With a shared NAT, the node's NAT has no NIC. A hub connects it to the switch instead.
  const hub = ['nat', 'gateway'].flatMap((netdev) => ['-netdev', `hubport,id=hub-${netdev},hubid=0,netdev=${netdev}`]);
  return { command: [...command, ...hub], ports: [...ports, 'gateway'] };
}

function setupOptions(plan: Plan, node: PlannedNode): string[] {
  const file = setupFileName(plan, node);
  if (setupMethodOf(plan) === 'firmware') return ['-fw_cfg', `name=opt/com.coreos/config,file=${file}`];
  return readOnlyDisk('seed', file, 5);
}

/** The guest finds it by its label. Every kernel has a driver for this disk, which is not true of a CD. */
function readOnlyDisk(id: string, file: string, slot: number): string[] {
  return [
    '-drive',
    `id=${id},if=none,format=raw,readonly=on,file=${file}`,
    '-device',
    `virtio-blk-pci,drive=${id},addr=${slot}`,
  ];
}

function nicOption({ network, mac }: PlannedNic, index: number): string {
  // Without a ROM, the firmware never tries to boot from the network.
  return `virtio-net-pci,netdev=${network},mac=${mac},addr=${NIC_SLOTS[index]},romfile=`;
}

function natOption({ plan, forwards, offline }: Machines, node: PlannedNode): string {
  const { range, gateway, resolver, guest = node.address } = plan.network.nat;
  const own = forwards.filter((forward) => forward.node === node.name);
  return [
    ...['user', 'id=nat', 'ipv6=off', `net=${range}`, `host=${gateway}`, `dns=${resolver}`, `dhcpstart=${guest}`],
    // This drops all that the guest starts, DNS too. Forwarded ports still work.
    `restrict=${offline ? 'on' : 'off'}`,
    ...own.map(({ host, guest: port }) => `hostfwd=tcp:127.0.0.1:${host}-${guest}:${port}`),
  ].join(',');
}
