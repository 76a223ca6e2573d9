// The files of a bundle, and where their projects publish them.

import { type Architecture, hostArchitecture } from '../util/platform.js';
import type { Plan } from './plan/plan.js';

export const KUBERNETES_PROGRAMS = ['kubeadm', 'kubelet', 'kubectl'];
export const CONTAINERD_PROGRAMS = ['containerd', 'containerd-shim-runc-v2', 'ctr'];
/** Only these are copied to the nodes. The other plugins in a release are not used. */
export const CNI_PLUGINS = ['bridge', 'host-local', 'loopback', 'portmap', 'ptp', 'bandwidth', 'tuning'];

export function imageFile({ name }: { name: string }): string {
  return `images/${name}.tar`;
}

export const UPSTREAM_MANIFEST = 'manifests/cni.yaml';

/** A file of a project's release. */
export interface ReleaseFile {
  label: string;
  url: string;
  checksumUrl: string;
  /** Paths in the bundle. For an archive, each is the member of that name. */
  files: string[];
}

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
  // The static build works with any C library on the guest.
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

/** The bundle as a CD image, in the bundle's folder and in the folder of a lab with VMs. */
export const BUNDLE_DISK = 'bundle.iso';
