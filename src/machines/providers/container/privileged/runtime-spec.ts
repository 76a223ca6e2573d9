import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '../../../../util/files.js';
import { renderTemplate } from '../../../../util/template.js';
import { BUNDLE_ON_NODE } from '../../provider.js';
import { type BootRequest, cgroupOf, diskDir } from '../layout.js';
import { VOLUMES } from './disks.js';
import { nodeNamespace } from './network.js';

// In the order of their bits.
const CAPABILITIES = `CHOWN DAC_OVERRIDE DAC_READ_SEARCH FOWNER FSETID KILL SETGID SETUID SETPCAP LINUX_IMMUTABLE
  NET_BIND_SERVICE NET_BROADCAST NET_ADMIN NET_RAW IPC_LOCK IPC_OWNER SYS_MODULE SYS_RAWIO SYS_CHROOT SYS_PTRACE
  SYS_PACCT SYS_ADMIN SYS_BOOT SYS_NICE SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG MKNOD LEASE AUDIT_WRITE AUDIT_CONTROL
  SETFCAP MAC_OVERRIDE MAC_ADMIN SYSLOG WAKE_ALARM BLOCK_SUSPEND AUDIT_READ PERFMON BPF CHECKPOINT_RESTORE`.split(
  /\s+/,
);
// Each of these would let an everyday command on a node change the host.
const DROPPED = ['SYS_BOOT', 'SYS_TIME', 'SYS_MODULE', 'SYS_RAWIO', 'MAC_ADMIN', 'AUDIT_CONTROL', 'WAKE_ALARM'];

/** runc's config.json for a node. It guards the host against accidents, not against attacks. */
export async function runtimeSpec(request: BootRequest, node: string): Promise<object> {
  const capabilities = await grantedCapabilities();
  const hostWideSysctls = (await namesIn('/proc/sys')).filter((name) => name !== 'net');
  const virtual = (type: string, destination: string, ...options: string[]): object => ({
    type,
    source: type,
    destination,
    options,
  });
  const bind = (source: string, destination: string, access: string): object => ({
    type: 'bind',
    source,
    destination,
    options: ['bind', access],
  });
  return {
    ociVersion: '1.0.2',
    hostname: node,
    root: { path: 'root' },
    process: {
      args: ['/bin/sh', '-c', renderTemplate('container/init.sh', {})],
      env: ['PATH=/usr/sbin:/usr/bin:/sbin:/bin', 'container=other'],
      cwd: '/',
      user: { uid: 0, gid: 0 },
      capabilities: { bounding: capabilities, effective: capabilities, permitted: capabilities },
    },
    mounts: [
      virtual('proc', '/proc', 'nosuid', 'nodev', 'noexec'),
      // A read-only /sys also tells systemd that there is no udev to wait for.
      virtual('sysfs', '/sys', 'nosuid', 'nodev', 'noexec', 'ro'),
      virtual('cgroup', '/sys/fs/cgroup', 'nosuid', 'nodev', 'noexec', 'rw'),
      virtual('tmpfs', '/dev', 'nosuid', 'mode=755', 'size=16m'),
      virtual('devpts', '/dev/pts', 'nosuid', 'noexec', 'newinstance', 'ptmxmode=0666', 'mode=0620', 'gid=5'),
      virtual('tmpfs', '/dev/shm', 'nosuid', 'nodev', 'mode=1777'),
      virtual('tmpfs', '/run', 'nosuid', 'nodev', 'mode=755'),
      ...Object.entries(VOLUMES).map(([name, at]) => bind(path.join(diskDir(request, node), name), at, 'rw')),
      ...(request.bundleDir ? [bind(request.bundleDir, BUNDLE_ON_NODE, 'ro')] : []),
    ],
    linux: {
      cgroupsPath: cgroupOf(request.id, node),
      namespaces: [
        ...['pid', 'mount', 'ipc', 'uts', 'cgroup'].map((type) => ({ type })),
        // Through the supervisor's working folder, because runc refuses a path with a comma.
        { type: 'network', path: path.join('/proc/1/cwd', nodeNamespace(node)) },
      ],
      // Privileged pods ask for every device, and can have no more than their node.
      resources: {
        devices: [{ allow: true, access: 'rwm' }],
        // Where the lab's nodes compete for processors, all of them wait for the first.
        cpu: { shares: node === request.nodes[0]?.name ? 4096 : 1024 },
      },
      readonlyPaths: ['/proc/sysrq-trigger', '/proc/irq', ...hostWideSysctls.map((name) => `/proc/sys/${name}`)],
      seccomp: {
        defaultAction: 'SCMP_ACT_ALLOW',
        syscalls: [{ names: ['swapon', 'swapoff'], action: 'SCMP_ACT_ERRNO' }],
      },
    },
  };
}

/** runc fails on a capability that the host does not have. */
async function grantedCapabilities(): Promise<string[]> {
  const [, hex] = /^CapBnd:\s*(\w+)/m.exec(await readFile('/proc/self/status', 'utf8')) ?? [];
  const held = BigInt(`0x${hex}`);
  return CAPABILITIES.filter((name, bit) => (held >> BigInt(bit)) & 1n && !DROPPED.includes(name)).map(
    (name) => `CAP_${name}`,
  );
}
