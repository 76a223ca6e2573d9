// Names that are recognised both on a live cluster and in pasted text.

export const KUBELET_PORT = 10250;

/** How many other machines each machine probes. */
export const MAX_PEERS = 3;

/** Devices of container runtimes and pod networks. They do not connect a machine to other machines. */
export const VIRTUAL_NIC =
  /^(?:lo$|cni|cbr|flannel|cali|tunl|vxlan|docker|br-|virbr|weave|kube-|veth|cilium|lxc|nodelocal|dummy|antrea|ovn)/;

/** The pod that each pod network runs on every node. lab can diagnose more pod networks than it can install. */
export const AGENT_PODS = {
  flannel: /^(?:kube-flannel|flannel|canal)/,
  calico: /^(?:calico-node|canal)/,
  weave: /^weave-net/,
  cilium: /^cilium/,
  antrea: /^antrea-agent/,
  'kube-router': /^kube-router/,
  kindnet: /^kindnet/,
  'kube-ovn': /^kube-ovn-cni/,
  'ovn-kubernetes': /^ovnkube-node/,
  'aws-vpc-cni': /^aws-node/,
};

export const AGENT_POD = new RegExp(
  Object.values(AGENT_PODS)
    .map(({ source }) => source)
    .join('|'),
);
