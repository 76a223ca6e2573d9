// npm run test:vm [-- AVA_ARGS]          runs the VM tests in the rig
// npm run test:vm -- --record [SCENE...]  records the tools' output again for the replay tests
// npm run test:vm -- --shell              opens a shell in the rig
import { execa } from 'execa';
import { cacheDir } from '../../dist/util/paths.js';
import { prepareCheckout } from '../../scripts/checkout.cjs';
import { armDisk } from './rig/arm-disk.js';
import { installHostPackages } from './rig/host-packages.js';
import { incusRoot } from './rig/incus/root.js';
import { networkManagerDisk } from './rig/network-manager-disk.js';
import { preparePackages } from './rig/packages.js';
import { vendorDisk } from './rig/vendor-disk.js';
import { virtualboxRoot } from './rig/virtualbox/root.js';

if (process.platform !== 'linux' || process.arch !== 'x64' || process.getuid() !== 0) {
  console.log('Skipped: the VM tests need root on amd64 Linux, to make their own namespaces.');
  process.exit(0);
}

await installHostPackages();
const [disk, managedDisk, root, incus] = await Promise.all([
  vendorDisk(),
  networkManagerDisk(),
  virtualboxRoot(),
  incusRoot(),
  preparePackages(),
]);
// The README's command may have dependencies to install, which needs a network.
prepareCheckout();

const [mode, ...args] = process.argv.slice(2);
const command = {
  '--shell': ['bash', ...args],
  '--record': [process.execPath, 'test/vm/record.js', ...args],
}[mode] ?? ['ava', '--config', 'test/vm/ava.config.js', ...process.argv.slice(2)];

// Every daemon and VM ends with this PID namespace, and none has a route out of the network one.
const namespaces = ['--mount', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
const env = {
  RIG_DISK: disk,
  RIG_ARM_DISK: await armDisk(disk),
  RIG_NETWORK_MANAGER_DISK: managedDisk,
  RIG_VIRTUALBOX_ROOT: root,
  RIG_INCUS_ROOT: incus,
  RIG_PACKAGES_CACHE: cacheDir(),
};
const { exitCode } = await execa(
  'unshare',
  [...namespaces, 'tini', '--', process.execPath, `${import.meta.dirname}/rig/inside.js`, ...command],
  { stdio: 'inherit', reject: false, preferLocal: true, env },
);
process.exitCode = exitCode ?? 1;
