// Format 1 of a lab's state stored only the Kubernetes version. The rest came from the tables that are frozen here.
// Never update them: they describe labs that already exist. The tables for new labs are in plan/.
import type { LabSpec } from '../../config/labfile/schema.js';
import type { SourceName } from '../../config/plan/plan.js';
import type { ReleaseVersions, Versions } from '../../config/plan/versions.js';

type Minor = [upstream: string, packages: string | undefined, pause: string, coredns: string, etcd: string];

const MINORS: Record<string, Minor> = {
  '1.31': ['1.31.13', '1.31.4', '3.10', 'v1.11.3', '3.5.15-0'],
  '1.32': ['1.32.13', '1.32.3', '3.10', 'v1.11.3', '3.5.16-0'],
  '1.33': ['1.33.13', '1.33.4', '3.10', 'v1.12.0', '3.5.21-0'],
  '1.34': ['1.34.11', '1.34.3', '3.10.1', 'v1.12.1', '3.6.5-0'],
  '1.35': ['1.35.8', undefined, '3.10.1', 'v1.13.1', '3.6.6-0'],
  '1.36': ['1.36.4', undefined, '3.10.2', 'v1.14.2', '3.6.8-0'],
  '1.37': ['1.37.3', undefined, '3.10.2', 'v1.14.6', '3.7.0-0'],
};

const TOOLS = { containerd: '2.3.4', runc: '1.4.3', cniPlugins: '1.9.1', etcdctl: '3.6.8', crictl: '1.36.0' };

const CALICO_MANIFEST = {
  url: 'https://raw.githubusercontent.com/projectcalico/calico/v3.32.1/manifests/calico.yaml',
  sha256: 'a1df919d9721cf667accdc3e72848911b0cb25cfab7d2478ad0c996302c95744',
};

/** Undefined if format 1 had no such Kubernetes version, which means that the state is damaged. */
export function versionsOfFormat1(kubernetes: string, spec: LabSpec, source: SourceName): Versions | undefined {
  const release = releaseOf(kubernetes, source);
  return (
    release && {
      ...release,
      upgrade: spec.upgradeTo === undefined ? undefined : releaseOf(spec.upgradeTo, source),
      tools: TOOLS,
      cniManifest: spec.cni === 'calico' ? CALICO_MANIFEST : undefined,
    }
  );
}

function releaseOf(version: string, source: SourceName): ReleaseVersions | undefined {
  const numbers = version.replace(/^v/i, '').split('.').map(Number);
  const [upstream, packages, pause, coredns, etcd] = MINORS[numbers.slice(0, 2).join('.')] ?? [];
  const defaultVersion = { upstream, packages }[source];
  if (!defaultVersion) return undefined;
  const kubernetes = numbers.length === 3 ? numbers.join('.') : defaultVersion;
  const repository = { upstream: 'registry.k8s.io', packages: 'localhost/lab' }[source];
  const others = {
    upstream: {
      etcd: `registry.k8s.io/etcd:${etcd}`,
      coredns: `registry.k8s.io/coredns/coredns:${coredns}`,
      pause: `registry.k8s.io/pause:${pause}`,
      probe: 'registry.k8s.io/e2e-test-images/busybox:1.37.0-1',
      flannel: 'ghcr.io/flannel-io/flannel:v0.28.9',
      'flannel-cni-plugin': 'ghcr.io/flannel-io/flannel-cni-plugin:v1.9.1-flannel3',
      'calico-node': 'quay.io/calico/node:v3.32.1',
      'calico-cni': 'quay.io/calico/cni:v3.32.1',
      'calico-kube-controllers': 'quay.io/calico/kube-controllers:v3.32.1',
    },
    packages: {
      etcd: 'localhost/lab/etcd:3.5.16',
      coredns: 'localhost/lab/coredns:v1.8.4',
      pause: 'localhost/lab/pause:busybox',
      probe: 'localhost/lab/probe:busybox',
    },
  }[source];
  const components = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kube-proxy'].map((name) => [
    name,
    `${repository}/${name}:v${kubernetes}`,
  ]);
  return { kubernetes, images: { ...Object.fromEntries(components), ...others } };
}
