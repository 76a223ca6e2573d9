import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

const STATE_FOLDERS = ['/etc/libvirt', '/var/lib/libvirt', '/var/cache/libvirt', '/var/log/libvirt'];

const SETTINGS = {
  'libvirtd.conf': ['auth_unix_rw = "none"', 'auth_unix_ro = "none"'],
  // The rig is the confinement: libvirt's own needs systemd, cgroups and limits that a container may lack.
  // QEMU keeps its own user, as on a real host, where it cannot read the lab's folder.
  'qemu.conf': ['security_driver = "none"', 'cgroup_controllers = []', 'namespaces = []', 'max_core = 0'],
};

/** Starts a libvirtd that sees none of the host's domains, networks or pools. */
export async function startLibvirt(rig) {
  for (const folder of STATE_FOLDERS) {
    const own = join(rig, 'libvirt', folder);
    await mkdir(own, { recursive: true });
    await execa`mount --bind --mkdir ${own} ${folder}`;
  }
  await mkdir('/var/lib/libvirt/images');
  for (const [file, lines] of Object.entries(SETTINGS))
    await writeFile(`/etc/libvirt/${file}`, `${lines.join('\n')}\n`);
  // Each returns once it is listening.
  await execa({ stdio: 'ignore' })`virtlogd --daemon`;
  await execa({ stdio: 'ignore' })`libvirtd --daemon`;
}
