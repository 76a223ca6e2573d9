import type { Plan } from '../plan/plan.js';
import type { Architecture } from '../support/platform.js';

/** Disks are sparse, so they take only what is written to them. */
export const DISK_GIB = 32;

/** The Vagrant box that a lab's machines are cloned from. No registry is ever asked for it. */
export interface Box {
  /** What Vagrant calls it. */
  name: string;
  /** A vendor's disk image is blank until its first boot. Anything else is a box, which Vagrant can log in to. */
  madeFrom: 'image' | 'box';
  /** Absent for a box that the user has installed. */
  file?: BoxFile;
}

export interface BoxFile {
  /** A URL, or a path on the host. */
  location: string;
  checksum: { algorithm: 'sha256' | 'sha512' } & ({ value: string } | { listUrl: string });
}

export function boxOf({ os, box, provider }: Plan, arch: Architecture): Box {
  if (box?.name) return { name: box.name, madeFrom: 'box' };
  if (box?.url && box.checksum) {
    const hex = box.checksum.replace(/^sha\d+:/i, '').toLowerCase();
    const checksum = { algorithm: hex.length === 64 ? 'sha256' : 'sha512', value: hex } as const;
    return fromFile(`lab-custom-${hex.slice(0, 12)}`, { location: box.url, checksum });
  }
  if (os === 'flatcar') return flatcar(provider === 'libvirt' ? 'qemu_image.img' : 'vagrant.box');
  return os === 'debian' ? debian(arch) : ubuntu(arch);
}

/** The last part of a URL or of a path, whichever system it was written on. */
export function fileNameOf({ location }: BoxFile): string {
  const withoutQuery = /^https?:/i.test(location) ? new URL(location).pathname : location;
  return withoutQuery.split(/[\\/]/).at(-1) ?? '';
}

function fromFile(name: string, file: BoxFile): Box {
  return { name, madeFrom: /\.box$/i.test(fileNameOf(file)) ? 'box' : 'image', file };
}

function ubuntu(arch: Architecture): Box {
  const folder = 'https://cloud-images.ubuntu.com/releases/noble/release';
  const location = `${folder}/ubuntu-24.04-server-cloudimg-${arch}.img`;
  return fromFile('lab-ubuntu-24.04', { location, checksum: { algorithm: 'sha256', listUrl: `${folder}/SHA256SUMS` } });
}

function debian(arch: Architecture): Box {
  const folder = 'https://cloud.debian.org/images/cloud/trixie/latest';
  // The smaller `genericcloud` leaves out drivers for real hardware, which is what VirtualBox imitates.
  const location = `${folder}/debian-13-generic-${arch}.qcow2`;
  return fromFile('lab-debian-13', { location, checksum: { algorithm: 'sha512', listUrl: `${folder}/SHA512SUMS` } });
}

function flatcar(kind: string): Box {
  const location = `https://stable.release.flatcar-linux.net/amd64-usr/current/flatcar_production_${kind}`;
  return fromFile('lab-flatcar-stable', {
    location,
    checksum: { algorithm: 'sha512', listUrl: `${location}.DIGESTS` },
  });
}
