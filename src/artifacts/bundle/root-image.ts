import path from 'node:path';
import type { SourceName } from '../../config/plan/plan.js';
import { cacheDir } from '../../util/paths.js';
import { type Architecture, hostArchitecture } from '../../util/platform.js';
import { runProgram, searchPath } from '../../util/programs.js';
import type { Progress } from '../../util/progress.js';
import { asRoot } from '../../util/root.js';
import { download, publishedChecksum } from '../cache/download.js';
import { type CachePart, ensurePart } from '../cache/part.js';
import { DEBIAN_RELEASE } from './packages/debian.js';

const UBUNTU = '24.04';
// Increase this when the package list changes, so that caches are filled again.
const REVISION = 1;
const SYSTEM = ['systemd', 'systemd-sysv', 'systemd-resolved', 'dbus', 'openssh-server', 'sudo', 'cloud-init'];
const TOOLS = ['iproute2', 'iptables', 'nftables', 'conntrack', 'curl', 'ca-certificates', 'procps', 'kmod'];
const EXTRAS = ['iputils-ping', 'tcpdump', 'less', 'nano', 'bash-completion'];
const ARCHIVE = 'root.tar';

/** The operating system that every node starts from, as a cloud image has it: without any container runtime. */
export async function ensureRootImage(
  source: SourceName,
  offline: boolean,
  progress: Progress,
): Promise<{ archive: string; dir: string }> {
  const { folder, files } = await ensurePart(rootPart(source, offline), progress);
  return { archive: path.join(folder, ARCHIVE), dir: cacheDir('roots', files[0]?.sha256.slice(0, 16) ?? '') };
}

export function rootPart(source: SourceName, offline: boolean, arch: Architecture = hostArchitecture()): CachePart {
  return source === 'upstream' ? ubuntuRoot(offline, arch) : debianRoot();
}

function ubuntuRoot(offline: boolean, arch: Architecture): CachePart {
  const release = `https://cloud-images.ubuntu.com/releases/${UBUNTU}/release`;
  const name = `ubuntu-${UBUNTU}-server-cloudimg-${arch}-root.tar.xz`;
  return {
    key: `root-ubuntu-${UBUNTU}-${arch}`,
    title: `Download Ubuntu ${UBUNTU} for the nodes`,
    async fill(folder, note) {
      const checksum = await publishedChecksum(`${release}/SHA256SUMS`, name, { offline, note });
      await download({ url: `${release}/${name}`, checksum, to: path.join(folder, ARCHIVE), offline, note });
    },
  };
}

function debianRoot(): CachePart {
  return {
    key: `root-debian-${DEBIAN_RELEASE}-${hostArchitecture()}-r${REVISION}`,
    title: 'Build a Debian system for the nodes',
    async fill(folder) {
      // sudo drops the proxy settings. Any password in them travels on standard input, not in a command line.
      const proxies = Object.entries(process.env).filter(([name]) => /^(https?|no)_proxy$/i.test(name));
      const input = proxies.map(([name, value]) => `${name.toLowerCase()}=${value}\n`).join('');
      const command = [
        ...['env', `PATH=${searchPath()}`],
        ...['sh', '-c', 'while read -r setting; do export "$setting"; done; exec "$@"', 'sh'],
        // In namespaces of its own, a build that is killed leaves no mount and no process behind.
        ...['unshare', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'],
        ...['mmdebstrap', '--mode=root', '--variant=apt', '--format=tar', '--dpkgopt=force-unsafe-io'],
        ...[`--include=${[...SYSTEM, ...TOOLS, ...EXTRAS].join(',')}`, DEBIAN_RELEASE, '-'],
      ];
      const stdout = { file: path.join(folder, ARCHIVE) };
      await runProgram(await asRoot(command, "build the nodes' system"), { input, stdout, buffer: { stdout: false } });
    },
  };
}
