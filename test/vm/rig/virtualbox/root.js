// Only Debian sid packages VirtualBox, and its libraries do not fit a stable host, so it gets a root of its own.
import { join } from 'node:path';
import { $ } from 'zx';
import { cached } from '../cache.js';

/** A root in which VBoxManage runs. The packages are only unpacked: installing them would build a kernel driver. */
export async function virtualboxRoot() {
  const folder = await cached('virtualbox', import.meta.filename, async (work) => {
    const root = join(work, 'root');
    await $`unshare --mount mmdebstrap --variant=extract --mode=root --components=main,contrib \
      --include=virtualbox,base-files \
      --aptopt=${'Acquire::Check-Valid-Until "false"'} sid ${root}`;
    await $`cp /etc/passwd /etc/group ${root}/etc/`;
  });
  return join(folder, 'root');
}
