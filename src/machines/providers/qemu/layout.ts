// The provider's files. Each is in a node's folder, unless its comment says otherwise.

export const DISK = 'disk.qcow2';
/** The disk of a first boot that did not finish. */
export const INTERRUPTED_DISK = 'interrupted.qcow2';
/** In the lab's folder. Every node's disk stores only its differences from this image. */
export const BASE_IMAGE = 'base.qcow2';
export const SERIAL_LOG = 'serial.log';
/** QEMU's own messages. */
export const QEMU_LOG = 'qemu.log';
export const PID_FILE = 'qemu.pid';
/** Marks a finished first boot. */
export const BOOT_MARK = 'booted';

/** Holds the id of the snapshot whose memory the next start loads. */
export const RESUME_MARK = 'resume';

/** A node's connections to the switch. `gateway` leads to its NAT, in a lab with a shared NAT. */
export const SWITCH_PORTS = ['cluster', 'decoy', 'gateway'] as const;
export type SwitchPort = (typeof SWITCH_PORTS)[number];

/** `switch` is in the lab's folder. Only a machine behind a bridge has `kill`. */
export function channelFile(name: SwitchPort | 'qmp' | 'kill' | 'switch'): string {
  return `${name}.sock`;
}
