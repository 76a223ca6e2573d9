import type { Cni } from './cni.js';

export const vxlan: Cni = {
  images: [],
  isInstalled: true,
  usesBridge: true,
  listsNodeAddresses: false,
  tunnel: () => 'vxlan',
  overhead: () => 50,
  manifest: 'vxlan/vxlan.yaml',
  nodeFiles: [
    { path: '/etc/lab/vxlan.conf', template: 'vxlan/vxlan.conf' },
    { path: '/opt/lab/lab-vxlan', template: 'vxlan/lab-vxlan.sh', executable: true },
  ],
  service: { name: 'lab-vxlan.service', template: 'vxlan/lab-vxlan.service' },
  readyFile: '/etc/cni/net.d/10-vxlan.conflist',
  endpointAnnotation: 'vxlan.lab.internal/endpoint',
};
