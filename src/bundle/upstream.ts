import { chmod, mkdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { extract } from 'tar';
import { download, publishedChecksum } from '../cache/download.js';
import type { Plan } from '../plan/plan.js';
import { hostLacks } from '../support/errors.js';
import { unlessMissing } from '../support/files.js';
import { type Architecture, hostArchitecture } from '../support/platform.js';
import { type BundlePart, CNI_PLUGINS, CONTAINERD_PROGRAMS, KUBERNETES_PROGRAMS, type Source } from './source.js';

/** A file of a project's release. */
interface ReleaseFile {
  label: string;
  url: string;
  checksumUrl: string;
  /** Paths in the bundle. For an archive, each is the member of that name. */
  files: string[];
}

/** The projects' own releases, each checked against the checksum published with it. */
export const upstream: Source = {
  programs: (plan, offline, { platform, arch }) =>
    releaseFiles(plan, platform, arch).map((file) => releasePart(file, arch, offline)),
};

export function releaseFiles(
  { kubernetes, versions: { tools } }: Pick<Plan, 'kubernetes' | 'versions'>,
  platform: NodeJS.Platform = process.platform,
  arch: Architecture = hostArchitecture(),
): ReleaseFile[] {
  const kubernetesFile = (os: string, name: string, folder: string): ReleaseFile => {
    const url = `https://dl.k8s.io/release/v${kubernetes}/bin/${os}/${arch}/${name}`;
    return {
      label: `${name} ${kubernetes} for ${os}`,
      url,
      checksumUrl: `${url}.sha256`,
      files: [`${folder}/${name}`],
    };
  };
  const github = (
    repository: string,
    version: string,
    name: string,
    checksums: string,
    files: string[],
  ): ReleaseFile => {
    const release = `https://github.com/${repository}/releases/download/v${version}`;
    const checksumUrl = `${release}/${checksums.replace('*', name)}`;
    return { label: `${repository} ${version}`, url: `${release}/${name}`, checksumUrl, files };
  };
  const inFolder = (folder: string, names: string[]): string[] => names.map((name) => `${folder}/${name}`);
  // The static build runs whatever C library the guest has.
  const containerd = `containerd-static-${tools.containerd}-linux-${arch}.tar.gz`;
  return [
    ...KUBERNETES_PROGRAMS.map((name) => kubernetesFile('linux', name, 'bin')),
    ...(platform === 'darwin' ? [kubernetesFile('darwin', 'kubectl', 'host')] : []),
    ...(platform === 'win32' ? [kubernetesFile('windows', 'kubectl.exe', 'host')] : []),
    github('containerd/containerd', tools.containerd, containerd, '*.sha256sum', inFolder('bin', CONTAINERD_PROGRAMS)),
    github('opencontainers/runc', tools.runc, `runc.${arch}`, 'runc.sha256sum', ['bin/runc']),
    github(
      'containernetworking/plugins',
      tools.cniPlugins,
      `cni-plugins-linux-${arch}-v${tools.cniPlugins}.tgz`,
      '*.sha256',
      inFolder('cni', CNI_PLUGINS),
    ),
    github('kubernetes-sigs/cri-tools', tools.crictl, `crictl-v${tools.crictl}-linux-${arch}.tar.gz`, '*.sha256', [
      'bin/crictl',
    ]),
    github('etcd-io/etcd', tools.etcdctl, `etcd-v${tools.etcdctl}-linux-${arch}.tar.gz`, 'SHA256SUMS', [
      'bin/etcdctl',
      'bin/etcdutl',
    ]),
  ];
}

function releasePart(
  { label, url, checksumUrl, files }: ReleaseFile,
  arch: Architecture,
  offline: boolean,
): BundlePart {
  const name = path.posix.basename(url);
  return {
    key: `upstream-${label}-${arch}`,
    title: `Download ${label}`,
    from: checksumUrl,
    async fill(folder, note) {
      const targets = files.map((file) => path.join(folder, file));
      const isArchive = /\.(tgz|tar\.gz)$/.test(name);
      const to = isArchive ? path.join(folder, name) : path.join(folder, ...files);
      await download({
        url,
        checksum: await publishedChecksum(checksumUrl, name, { offline, note }),
        to,
        offline,
        note,
      });
      if (isArchive) await takeMembers(to, targets);
      for (const target of targets) {
        if (!(await unlessMissing(stat(target)))) throw hostLacks(`${url} does not hold ${path.basename(target)}.`);
        await chmod(target, 0o755);
      }
    },
  };
}

/** Takes the members that have the targets' names, from whichever folder of the archive. */
async function takeMembers(archive: string, targets: string[]): Promise<void> {
  const cwd = path.dirname(targets[0] ?? '');
  const names = targets.map((target) => path.basename(target));
  await mkdir(cwd, { recursive: true });
  await extract({
    file: archive,
    cwd,
    preserveOwner: false,
    filter: (member, entry) => 'type' in entry && entry.type === 'File' && names.includes(path.posix.basename(member)),
    onReadEntry: (entry) => {
      entry.path = path.posix.basename(entry.path);
    },
  });
  await rm(archive);
}
