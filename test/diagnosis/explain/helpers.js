import { explain } from '../../../dist/diagnosis/explain/index.js';

/** Each finding as "confidence cause", best first. */
export const verdicts = (text) => explain(text).findings.map(({ confidence, cause }) => `${confidence} ${cause}`);

export const firmCauses = (text) =>
  explain(text)
    .findings.filter(({ confidence }) => confidence === 'certain' || confidence === 'likely')
    .map(({ cause }) => cause);

export const lines = (...parts) => parts.join('\n');

export const SYSTEM_PODS = lines(
  'kube-system   etcd-cp1                      1/1   Running   0   9m',
  'kube-system   kube-apiserver-cp1            1/1   Running   0   9m',
  'kube-system   kube-controller-manager-cp1   1/1   Running   0   9m',
  'kube-system   kube-proxy-x7k2p              1/1   Running   0   9m',
);

export const coreDns = (status) => `kube-system   coredns-5d78c9869d-4xkzq      0/1   ${status}   0   9m`;

export const SERVICE_TIMEOUT = 'Get "https://10.96.0.1:443/api": dial tcp 10.96.0.1:443: i/o timeout';
export const NO_CNI = 'NetworkReady=false reason:NetworkPluginNotReady message:cni plugin not initialized';
export const STOCK_FLANNEL =
  'kubectl apply -f https://github.com/flannel-io/flannel/releases/latest/download/kube-flannel.yml';
