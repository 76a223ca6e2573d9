import type { Cni } from './cni.js';

export const flannel: Cni = {
  images: ['flannel', 'flannel-cni-plugin'],
  isInstalled: true,
  usesBridge: true,
  listsNodeAddresses: true,
  tunnel: ({ flannelBackend }) => (flannelBackend === 'vxlan' ? 'vxlan' : undefined),
  overhead: ({ flannelBackend }) => (flannelBackend === 'vxlan' ? 50 : 0),
  mode: ({ flannelBackend }) => flannelBackend,
  manifest: 'flannel/flannel.yaml',
  nodeFiles: [],
  readyFile: '/run/flannel/subnet.env',
  endpointAnnotation: 'flannel.alpha.coreos.com/public-ip',
};
