import type { Cni } from './cni.js';

export const flannel: Cni = {
  images: ['flannel', 'flannel-cni-plugin'],
  manifest: 'flannel/flannel.yaml',
  nodeFiles: [],
  readyFile: '/run/flannel/subnet.env',
  endpointAnnotation: 'flannel.alpha.coreos.com/public-ip',
};
