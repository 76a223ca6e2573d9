import { join } from 'node:path';
import { $ } from 'zx';
import { cached } from '../cache.js';

const PACKAGES = [
  'incus-base',
  'incus-client',
  'lxcfs',
  'btrfs-progs',
  'nftables',
  'iproute2',
  'dnsmasq-base',
  'kmod',
  'tini',
];

/** A root with Debian 13's Incus. It has no QEMU: Incus starts VMs only with KVM. */
export async function incusRoot() {
  const folder = await cached('incus', import.meta.filename, async (work) => {
    await $`unshare --mount --pid --fork --mount-proc mmdebstrap --variant=apt --mode=root --include=${PACKAGES.join(',')} \
      --aptopt=${'Acquire::Check-Valid-Until "false"'} --dpkgopt=force-unsafe-io trixie ${join(work, 'root')}`;
  });
  return join(folder, 'root');
}
