import * as z from 'zod';
import { CALICO_VERSION } from '../cni/calico.js';
import { CNIS } from '../cni/index.js';
import type { Problem } from '../labfile/problem.js';
import { IMAGE_NAMES, type LabSpec } from '../labfile/schema.js';
import type { SourceName } from './plan.js';
import { type ChosenRelease, chooseRelease, chooseUpgrade } from './releases.js';

const releaseSchema = z.object({
  kubernetes: z.string(),
  /** The source's image for each name. The lab file can override them. */
  images: z.partialRecord(z.enum(IMAGE_NAMES), z.string()),
});

export const versionsSchema = releaseSchema.extend({
  upgrade: releaseSchema.optional(),
  /** What the upstream source downloads. The packages source uses Debian's builds. */
  tools: z.object({
    containerd: z.string(),
    runc: z.string(),
    cniPlugins: z.string(),
    etcdctl: z.string(),
    crictl: z.string(),
  }),
  /** The pod network's own manifest, if lab downloads one. */
  cniManifest: z.object({ url: z.string(), sha256: z.string() }).optional(),
});

/** Everything that a plan takes from the version tables. A lab stores it, so that newer tables do not change the lab. */
export type Versions = z.infer<typeof versionsSchema>;
export type ReleaseVersions = z.infer<typeof releaseSchema>;
export type ToolVersions = Versions['tools'];

type References = ReleaseVersions['images'];
type ComponentReferences = Record<(typeof COMPONENTS)[number], string>;

/** The images that have the version of Kubernetes itself. */
export const COMPONENTS = ['kube-apiserver', 'kube-controller-manager', 'kube-scheduler', 'kube-proxy'] as const;

const TOOLS: ToolVersions = {
  containerd: '2.3.4',
  runc: '1.4.3',
  cniPlugins: '1.9.1',
  etcdctl: '3.6.8',
  crictl: '1.36.0',
};

// No registry has this name, so pulling a missing image fails immediately.
export const LOCAL_REPOSITORY = 'localhost/lab';
const KUBERNETES = 'registry.k8s.io';

/** The versions for a new lab. */
export function chooseVersions(spec: LabSpec, source: SourceName): { versions: Versions; problems: Problem[] } {
  const chosen = chooseRelease(spec.kubernetes, source);
  const { next, problems } = chooseUpgrade(spec.upgradeTo, chosen.version, source);
  const versionsOf = (release: ChosenRelease): ReleaseVersions => ({
    kubernetes: release.version,
    images: source === 'upstream' ? upstreamReferences(release) : localReferences(release),
  });
  return {
    versions: {
      ...versionsOf(chosen),
      upgrade: next && versionsOf(next),
      tools: TOOLS,
      cniManifest: CNIS[spec.cni].upstreamManifest,
    },
    problems: [...chosen.problems, ...problems],
  };
}

function upstreamReferences({ version, release }: ChosenRelease): Required<References> {
  return {
    ...componentReferences(KUBERNETES, version),
    etcd: `${KUBERNETES}/etcd:${release.etcd}`,
    coredns: `${KUBERNETES}/coredns/coredns:${release.coredns}`,
    pause: `${KUBERNETES}/pause:${release.pause}`,
    // Docker Hub limits pulls per address, and a whole classroom shares one.
    probe: `${KUBERNETES}/e2e-test-images/busybox:1.37.0-1`,
    flannel: 'ghcr.io/flannel-io/flannel:v0.28.9',
    'flannel-cni-plugin': 'ghcr.io/flannel-io/flannel-cni-plugin:v1.9.1-flannel3',
    'calico-node': `quay.io/calico/node:${CALICO_VERSION}`,
    'calico-cni': `quay.io/calico/cni:${CALICO_VERSION}`,
    'calico-kube-controllers': `quay.io/calico/kube-controllers:${CALICO_VERSION}`,
  };
}

function localReferences({ version }: ChosenRelease): References {
  return {
    ...componentReferences(LOCAL_REPOSITORY, version),
    etcd: `${LOCAL_REPOSITORY}/etcd:3.5.16`,
    coredns: `${LOCAL_REPOSITORY}/coredns:v1.8.4`,
    pause: `${LOCAL_REPOSITORY}/pause:busybox`,
    probe: `${LOCAL_REPOSITORY}/probe:busybox`,
  };
}

function componentReferences(repository: string, version: string): ComponentReferences {
  return Object.fromEntries(
    COMPONENTS.map((name) => [name, `${repository}/${name}:v${version}`]),
  ) as ComponentReferences;
}
