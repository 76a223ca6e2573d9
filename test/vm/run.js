// `npm run test:vm [-- AVA_ARGS]` runs the VM tests in the rig; `-- --shell` opens a shell there instead.
import { execa } from 'execa';
import { installHostPackages } from './rig/host-packages.js';
import { vendorDisk } from './rig/vendor-disk.js';
import { virtualboxRoot } from './rig/virtualbox/root.js';

if (process.platform !== 'linux' || process.arch !== 'x64' || process.getuid() !== 0) {
  console.log('Skipped: the VM tests need root on amd64 Linux, to make their own namespaces.');
  process.exit(0);
}

await installHostPackages();
const [disk, root] = await Promise.all([vendorDisk(), virtualboxRoot()]);

const args = process.argv.slice(2);
const command =
  args[0] === '--shell' ? ['bash', ...args.slice(1)] : ['ava', '--config', 'test/vm/ava.config.js', ...args];

// Every daemon and VM ends with this PID namespace, and none has a route out of the network one.
const namespaces = ['--mount', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
const { exitCode } = await execa(
  'unshare',
  [...namespaces, 'tini', '--', process.execPath, `${import.meta.dirname}/rig/inside.js`, ...command],
  { stdio: 'inherit', reject: false, preferLocal: true, env: { RIG_DISK: disk, RIG_VIRTUALBOX_ROOT: root } },
);
process.exitCode = exitCode ?? 1;
