// Wine 8, in Debian 12, lacks TCP_KEEPIDLE, so undici cannot connect. Wine 10 comes from Debian 13, in its own root.
import { join } from 'node:path';
import { $ } from 'zx';
import { cached } from '../vm/rig/cache.js';

export const NAMESPACES = ['--mount', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];

/** All that Wine gets from outside. Without Mono and Gecko, it does not try to download them. */
export const WINE_ENV = {
  PATH: '/usr/sbin:/usr/bin',
  HOME: '/root',
  LANG: 'C.UTF-8',
  WINEPREFIX: '/wine',
  WINEPATH: 'C:\\nodejs',
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
};

/** A Debian root with Wine. Its drive C: is /wine/drive_c, and has Node.js for Windows. */
export async function wineRoot() {
  const folder = await cached('wine', import.meta.filename, async (work) => {
    const root = join(work, 'root');
    await $`unshare --mount mmdebstrap --variant=essential --mode=root --include=wine,wine64,mount trixie ${root}`;

    const makePrefix = 'mount -t proc proc /proc && wineboot --init && winecfg -v win10 && wineserver --wait';
    await $({ env: WINE_ENV })`unshare ${NAMESPACES} chroot ${root} sh -c ${makePrefix}`;

    const env = { ...process.env, MAMBA_ROOT_PREFIX: join(work, 'conda'), MAMBA_REGISTER_ENVS: 'false' };
    await $({ env })`micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge \
      --platform win-64 --prefix ${join(root, 'wine/drive_c/nodejs')} nodejs=22`;
  });
  return join(folder, 'root');
}
