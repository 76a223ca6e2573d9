import type { Cause } from '../cause.js';
import { inCluster } from './live.js';
import { inPost } from './pasted.js';

export const cause: Cause = {
  order: 220,
  title: "A proxy is given the cluster's own traffic",
  chain: [
    'HTTP_PROXY or HTTPS_PROXY is set, and NO_PROXY leaves out the nodes, the pods or the Services.',
    'kubeadm copies those variables into the control plane.',
    'Requests for cluster addresses go to the proxy, which refuses them or cannot reach them.',
  ],
  fix: [
    {
      on: 'every node',
      to: "Find where the proxy is set. In each place, add the cluster's addresses as below, and restart what reads it.",
      run: [
        'grep -rsi _proxy /etc/environment /etc/profile.d /etc/default/kubelet /etc/systemd/system /etc/kubernetes/manifests',
        'export NO_PROXY=localhost,127.0.0.1,<node-range>,<pod-range>,<service-range>,.svc,.cluster.local',
        'export no_proxy=$NO_PROXY',
        'systemctl daemon-reload && systemctl restart containerd kubelet',
      ],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'env | grep -i _proxy; systemctl show -p Environment kubelet containerd',
    expect: "A proxy is set, and NO_PROXY lacks the API server's address or the Services' range.",
  },
  inCluster,
  inPost,
  prior: {
    fits: {
      handshakeHangs: 1,
      apiUnreachable: 0.4,
      joinHangs: 0.4,
      kubeletUnreachable: 0.4,
      serviceUnreachable: 0.2,
      initTimesOut: 0.3,
    },
    clues: { behindProxy: 20 },
  },
};
