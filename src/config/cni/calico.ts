import type { Cni } from './cni.js';

export const CALICO_VERSION = 'v3.32.1';

export const calico: Cni = {
  images: ['calico-node', 'calico-cni', 'calico-kube-controllers'],
  isInstalled: true,
  usesBridge: false,
  listsNodeAddresses: false,
  tunnel: ({ calico: { encapsulation } }) => (encapsulation === 'none' ? undefined : encapsulation),
  // Calico tunnels IPv6 in IPv6, whose header is 20 bytes longer.
  overhead: (settings, isDualStack) =>
    ({ vxlan: isDualStack ? 70 : 50, ipip: 20, none: 0 })[settings.calico.encapsulation],
  mode: (settings) => settings.calico.encapsulation,
  manifest: 'calico/kustomization.yaml',
  upstreamManifest: {
    url: `https://raw.githubusercontent.com/projectcalico/calico/${CALICO_VERSION}/manifests/calico.yaml`,
    sha256: 'a1df919d9721cf667accdc3e72848911b0cb25cfab7d2478ad0c996302c95744',
  },
  enforcesPolicy: true,
  nodeFiles: [],
  // The plugin rejects every pod until calico-node has written this.
  readyFile: '/var/lib/calico/nodename',
  endpointAnnotation: 'projectcalico.org/IPv4Address',
};
