import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { ImageName } from '../../../config/labfile/schema.js';
import { runProgram } from '../../../util/programs.js';
import { libraryFolder } from './debian.js';
import type { ImageRecipe } from './image.js';

export const DEBIAN_PACKAGES = [
  'containerd',
  'runc',
  'containernetworking-plugins',
  'etcd-server',
  'etcd-client',
  'busybox-static',
  'iptables',
  'nftables',
  'conntrack',
];

/** Each image has its program where kubeadm's manifests expect it. */
export async function imageRecipes(debian: string, conda: string): Promise<Partial<Record<ImageName, ImageRecipe>>> {
  const fromConda = (name: string): ImageRecipe => ({
    programs: { [`/usr/local/bin/${name}`]: path.join(conda, name) },
  });
  const busybox = await busyboxRecipe(debian);
  const firewall = await firewallRecipe(debian);
  return {
    'kube-apiserver': fromConda('kube-apiserver'),
    'kube-controller-manager': fromConda('kube-controller-manager'),
    'kube-scheduler': fromConda('kube-scheduler'),
    'kube-proxy': { ...firewall, programs: { ...firewall.programs, ...fromConda('kube-proxy').programs } },
    etcd: { programs: { '/usr/local/bin/etcd': path.join(debian, 'usr/bin/etcd') } },
    coredns: { programs: { '/coredns': path.join(conda, 'coredns') }, entrypoint: ['/coredns'] },
    pause: { programs: busybox.programs, entrypoint: ['/bin/busybox', 'sleep', '2147483647'] },
    probe: busybox,
  };
}

export async function busyboxRecipe(debian: string): Promise<ImageRecipe> {
  const busybox = path.join(debian, 'usr/bin/busybox');
  const applets = (await runProgram([busybox, '--list'])).split('\n').filter((name) => name !== 'busybox');
  return {
    programs: { '/bin/busybox': busybox },
    links: Object.fromEntries(applets.map((name) => [`/bin/${name}`, 'busybox'])),
  };
}

export async function firewallRecipe(debian: string): Promise<ImageRecipe> {
  const extensions = `${libraryFolder()}/xtables`;
  const files = [
    ...['xtables-nft-multi', 'nft', 'conntrack'].map((name) => `/usr/sbin/${name}`),
    ...(await readdir(path.join(debian, extensions))).map((name) => `${extensions}/${name}`),
  ];
  const names = ['iptables', 'ip6tables'].flatMap((name) => [name, `${name}-save`, `${name}-restore`]);
  return {
    programs: Object.fromEntries(files.map((file) => [file, path.join(debian, file)])),
    links: Object.fromEntries(names.map((name) => [`/usr/sbin/${name}`, 'xtables-nft-multi'])),
  };
}
