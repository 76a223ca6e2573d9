import { randomBytes } from 'node:crypto';
import type { Seed } from '../../../config/render/cloud-init.js';
import type { NodeFile } from '../../../config/render/node-setup.js';
import { renderTemplate } from '../../../util/template.js';

// These would act on the host's kernel, clock or disks, or wait for hardware that a container does not have.
const MASKED_UNITS = [
  ...['systemd-udevd', 'systemd-udev-trigger', 'systemd-binfmt', 'systemd-modules-load', 'systemd-pstore'],
  ...['systemd-timesyncd', 'chrony', 'apparmor', 'multipathd', 'lvm2-monitor', 'console-getty', 'getty@tty1'],
  ...['snapd', 'snapd.seeded', 'pollinate', 'unattended-upgrades', 'apt-daily', 'apt-daily-upgrade'],
  ...['fstrim', 'e2scrub_all', 'e2scrub_reap', 'apport', 'motd-news'],
].flatMap((name) => ['service', 'socket', 'timer'].map((kind) => `${name}.${kind}`));

// systemd would run each of these at every boot and reload, and they find nothing to do in a container.
const MASKED_GENERATORS = ['ssh', 'gpt-auto', 'hibernate-resume', 'tpm2', 'getty', 'debug', 'run', 'system-update'].map(
  (name) => `/etc/systemd/system-generators/systemd-${name}-generator`,
);

const KEEPERS = ['burstable', 'besteffort'].map((quality) => `kubepods-${quality}-keeper.slice`);

const UNITS = '/etc/systemd/system';

/** The files and links that turn a cloud image's root into one container node, here and in Incus. */
export function systemOf(name: string, seed: Seed): { files: NodeFile[]; links: Record<string, string> } {
  const settings = {
    '/etc/hostname': `${name}\n`,
    '/etc/machine-id': `${randomBytes(16).toString('hex')}\n`,
    '/etc/fstab': '',
    // They tell systemd that its caches are up to date.
    '/etc/.updated': '',
    '/var/.updated': '',
    ...Object.fromEntries(KEEPERS.map((slice) => [`${UNITS}/${slice}`, renderTemplate('container/keeper.slice', {})])),
    [`${UNITS}/kubelet.service.d/keepers.conf`]: `[Unit]\nAfter=${KEEPERS.join(' ')}\n`,
    '/etc/cloud/cloud.cfg.d/99-lab.cfg': renderTemplate('container/cloud.cfg', {}),
    '/etc/systemd/journald.conf.d/lab.conf': renderTemplate('container/journald.conf', {}),
  };
  const filesIn = (folder: string, contents: Record<string, string>, mode: NodeFile['mode']): NodeFile[] =>
    Object.entries(contents).map(([file, content]) => ({ path: folder + file, content, mode }));
  return {
    files: [...filesIn('', settings, '0644'), ...filesIn('/var/lib/cloud/seed/nocloud/', seed, '0600')],
    links: {
      '/etc/resolv.conf': '../run/systemd/resolve/stub-resolv.conf',
      [`${UNITS}/multi-user.target.wants/systemd-networkd.service`]: '/usr/lib/systemd/system/systemd-networkd.service',
      ...Object.fromEntries(MASKED_GENERATORS.map((generator) => [generator, '/dev/null'])),
      ...Object.fromEntries(MASKED_UNITS.map((unit) => [`${UNITS}/${unit}`, '/dev/null'])),
    },
  };
}
