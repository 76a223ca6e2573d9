// Translates what `VBoxManage showvminfo` reports into the same machine for QEMU.
import { createHash } from 'node:crypto';
import { execa } from 'execa';

const NIC_SLOTS = ['0x3', '0x8', '0x9', '0xa'];
const NIC_MODELS = { virtio: 'virtio-net-pci', '82540EM': 'e1000' };

export async function qemuArguments(info, media) {
  const nics = await Promise.all(NIC_SLOTS.map((slot, index) => nic(info, index + 1, slot)));
  const serialLog = /^file,(.+)/.exec(info.uartmode1 ?? '')?.[1];
  return [
    ['-nodefaults', '-display', 'none', '-accel', 'tcg', '-cpu', 'Nehalem', '-uuid', info.UUID],
    // Without an I/O APIC VirtualBox gives a guest one CPU, whatever it was asked for.
    ['-m', info.memory, '-smp', info.ioapic === 'on' ? info.cpus : '1'],
    ['-device', 'ahci,id=sata,addr=0xd', ...media.flatMap(drive)],
    serialLog ? ['-serial', `file:${serialLog}`] : [],
    ...nics,
  ].flat();
}

export function attachedMedia(info) {
  return Object.entries(info).flatMap(([key, uuid]) => {
    const [, controller, port, device] = /^(.+)-ImageUUID-(\d+)-(\d+)$/.exec(key) ?? [];
    if (!controller) return [];
    const isDvd = `${controller}-IsEjected-${port}-${device}` in info;
    return [{ uuid, isDvd, path: info[`${controller}-${port}-${device}`] }];
  });
}

function drive({ path, isDvd }, n) {
  const [format, device] = isDvd ? ['raw,readonly=on', 'ide-cd'] : ['vdi,cache=unsafe', 'ide-hd'];
  return [
    ...['-drive', `if=none,id=drive${n},file=${path.replaceAll(',', ',,')},format=${format}`],
    ...['-device', `${device},drive=drive${n},bus=sata.${n},bootindex=${n}`],
  ];
}

async function nic(info, n, slot) {
  const kind = info[`nic${n}`];
  if (kind === 'none') return [];
  if (kind !== 'nat' && kind !== 'intnet') throw new Error(`The rig has no stand-in for a ${kind} adapter.`);
  const backend = kind === 'nat' ? nat(info) : await internalNetwork(info[`intnet${n}`], `${info.UUID}${n}`);
  const mac = info[`macaddress${n}`].match(/../g).join(':');
  const model = NIC_MODELS[info[`nictype${n}`]];
  return ['-netdev', `${backend},id=nic${n}`, '-device', `${model},netdev=nic${n},mac=${mac},addr=${slot},romfile=`];
}

/** QEMU's user network has VirtualBox's layout: the guest is 10.0.2.15, the gateway .2 and DNS .3. */
function nat(info) {
  const rules = Object.keys(info).filter((key) => key.startsWith('Forwarding('));
  const forwards = rules.map((key) => {
    const [, protocol, hostAddress, hostPort, guestAddress, guestPort] = info[key].split(',');
    return `hostfwd=${protocol}:${hostAddress}:${hostPort}-${guestAddress}:${guestPort}`;
  });
  return ['user', 'ipv6=off', ...forwards].join(',');
}

/** A bridge for each internal network, on which the host has no address. */
async function internalNetwork(name, adapter) {
  const [bridge, tap] = [deviceName('int', name), deviceName('tap', adapter)];
  // Either may be there from an earlier boot.
  await execa({ reject: false })`ip link add ${bridge} type bridge`;
  await execa({ reject: false })`ip tuntap add ${tap} mode tap vnet_hdr`;
  await execa`ip link set ${tap} master ${bridge} up`;
  await execa`ip link set ${bridge} up`;
  return `tap,ifname=${tap},script=no,downscript=no`;
}

function deviceName(prefix, text) {
  return prefix + createHash('sha256').update(text).digest('hex').slice(0, 10);
}
