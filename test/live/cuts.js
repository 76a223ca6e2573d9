const drop = (hook, match) =>
  `nft 'add table ip cut; add chain ip cut cut { type filter hook ${hook} priority -300; }; add rule ip cut cut ${match} drop'`;
const dropping = (node, hook, match) => ({ node, cut: drop(hook, match), fix: 'nft delete table ip cut' });
const hairpins = (state) =>
  `for port in $(ls /sys/class/net/cni0/brif); do bridge link set dev $port hairpin ${state}; done`;
const nodeIp = (address) =>
  `echo KUBELET_EXTRA_ARGS=--node-ip=${address} >/etc/default/kubelet; systemctl restart kubelet`;
const internalIp = (address) => `--for=jsonpath={.status.addresses[0].address}=${address}`;
const ACROSS_NODES = ['pod-to-pod', 'large-payload', 'cluster-ip', 'node-port'];
// Whether DNS crosses the cut depends on where its pods were scheduled.
const DNS = ['dns-udp', 'dns-tcp', 'dns-outside'];
// kube-proxy restarts when its node's address changes, and the kubelet may make it wait.
const RESTARTING = ['kube-proxy'];

/** Ways to cut one path. Exactly the checks in `fails` must fail, and those in `mayFail` may. */
export const CUTS = {
  'the tunnel port is blocked': { ...dropping('w1', 'input', 'udp dport 8472'), fails: ACROSS_NODES, mayFail: DNS },
  'large packets are dropped': {
    ...dropping('w1', 'input', 'udp dport 8472 meta length gt 1000'),
    fails: ['large-payload'],
  },
  'service addresses are blocked': {
    ...dropping('w1', 'prerouting', 'ip daddr 10.96.0.0/12 tcp dport 8080'),
    fails: ['cluster-ip', 'hairpin'],
  },
  'the bridge has no hairpin': { node: 'w1', cut: hairpins('off'), fix: hairpins('on'), fails: ['hairpin'] },
  'NodePorts are blocked': {
    // Not the answers to masqueraded connections, whose random ports can lie in that range too.
    ...dropping('w1', 'prerouting', 'tcp dport 30000-32767 tcp flags & (syn|ack) == syn'),
    fails: ['node-port'],
  },
  "pods cannot dial the API's service address": {
    ...dropping('w1', 'prerouting', 'ip daddr 10.96.0.1'),
    fails: ['api-from-pods'],
  },
  "a node cannot dial the API's service address": {
    ...dropping('w1', 'output', 'ip daddr 10.96.0.1'),
    fails: ['api-from-hosts'],
  },
  'DNS over UDP is blocked': {
    ...dropping('w1', 'prerouting', 'ip daddr 10.96.0.10 udp dport 53'),
    fails: ['dns-udp'],
    mayFail: ['dns-outside'],
  },
  'DNS over TCP is blocked': {
    ...dropping('w1', 'prerouting', 'ip daddr 10.96.0.10 tcp dport 53'),
    fails: ['dns-tcp'],
  },
  'a CNI plugin is missing': {
    node: 'w1',
    cut: 'mv /opt/cni/bin/bridge /root',
    fix: 'mv /root/bridge /opt/cni/bin',
    fails: ['new-pods'],
  },
  'a tunnel ends on the NAT NIC': {
    node: 'w1',
    cut: 'sed -i.good s/^IFACE=.*/IFACE=/ /etc/lab/vxlan.conf; systemctl restart lab-vxlan',
    fix: 'mv /etc/lab/vxlan.conf.good /etc/lab/vxlan.conf; systemctl restart lab-vxlan',
    fails: ['tunnel-endpoints', ...ACROSS_NODES],
    mayFail: DNS,
  },
  'a kubelet registers its NAT address': {
    node: 'w1',
    cut: nodeIp('10.0.2.15'),
    shows: internalIp('10.0.2.15'),
    fix: nodeIp('192.168.56.21'),
    fixed: internalIp('192.168.56.21'),
    fails: ['node-addresses', 'logs', 'exec'],
    mayFail: RESTARTING,
  },
  'a node has no CNI configuration': {
    node: 'w1',
    cut: 'rm /etc/cni/net.d/*',
    shows: '--for=condition=Ready=false',
    fix: 'systemctl restart lab-vxlan',
    fixed: '--for=condition=Ready',
    fails: ['nodes-ready', 'new-pods'],
    mayFail: RESTARTING,
  },
};
