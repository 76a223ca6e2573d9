import { coreDns, lines, NO_CNI, SERVICE_TIMEOUT, SYSTEM_PODS } from './helpers.js';

const X509 = 'x509: certificate has expired or is not yet valid: current time 2025-06-01T10:00:00Z';
const DNS_ERROR = '[ERROR] plugin/errors: 2 example.org. A: read udp 10.244.0.3:4410';
const ONE_NODE = '0/1 nodes are available: 1 node(s) had';
const READY_CONTROL_PLANE = 'cp1 Ready control-plane 9m v1.34.3';
const JOIN = 'Get "https://192.168.56.10:6443/api/v1/namespaces/kube-public/configmaps/cluster-info"';

/** For each cause, the least that shows it: programs' messages, the older wordings first. */
export const WORDINGS = {
  'kubelet-wrong-node-ip': [
    'error: unable to upgrade connection: pod does not exist',
    'Error from server: dial tcp 10.0.2.15:10250: connect: connection refused',
    `failed to validate nodeIP: node IP: "192.168.56.99" not found in the host's network interfaces`,
  ],
  'too-many-nameservers': [
    'Nameserver limits were exceeded, some nameservers have been omitted',
    '"Nameserver limits exceeded"',
    lines(
      '$ kubectl exec a -- nslookup example.org',
      "** server can't find example.org: SERVFAIL",
      '$ cat /etc/resolv.conf',
      ...[1, 2, 3, 4].map((host) => `nameserver 192.0.2.${host}`),
      '$ nslookup example.org 192.0.2.4',
      'Server: 192.0.2.4',
      'Address: 192.0.2.4#53',
      '',
      'Non-authoritative answer:',
    ),
  ],
  'hostonly-range-refused': [
    'Code E_ACCESSDENIED (0x80070005) - Access denied\nContext: "EnableStaticIPConfig(Bstr(pszIp).raw()"',
    'The IP address configured for the host-only network is not within the\nallowed ranges.',
  ],
  'virtualization-unavailable': [
    'Raw-mode is unavailable courtesy of Hyper-V. (VERR_SUPDRV_NO_RAW_MODE_HYPER_V_ROOT)',
    'AMD-V is disabled in the BIOS (or by the host OS) (VERR_SVM_DISABLED)',
    'invalid argument: could not get preferred machine for /usr/bin/qemu-system-x86_64 type=kvm',
  ],
  'cni-wrong-interface': [
    'Using interface with name enp0s3 and address 10.0.2.15',
    'Using autodetected IPv4 address 10.0.2.15/24 on matching interface eth0',
    'Using autodetected IPv4 address on interface br-3f2a9c1d: 172.19.5.1/16',
    "Calico node 'cp1' is already using the IPv4 address 10.0.2.15.",
    'flannel.alpha.coreos.com/public-ip: 10.0.2.15',
  ],
  'cgroup-driver-mismatch': [
    'kubelet cgroup driver: "cgroupfs" is different from docker cgroup driver: "systemd"',
    'expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups',
    lines('SystemdCgroup = false', 'back-off 10s restarting failed container=etcd'),
  ],
  'cert-expired': [
    'part of the existing bootstrap client certificate is expired: 2020-12-06',
    'part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2024-12-06',
    `${X509} is after 2025-05-30T09:00:00Z`,
    'apiserver   May 30, 2025 09:00 UTC   <invalid>   ca   no',
  ],
  'legacy-package-repo': [
    "The repository 'http://apt.kubernetes.io kubernetes-xenial Release' no longer has a Release file.",
    'https://packages.cloud.google.com/yum/repos/kubernetes-el7-x86_64/repodata/repomd.xml: [Errno 14] HTTPS Error 404',
  ],
  'coredns-loop': [
    'plugin/loop: Seen "HINFO IN 1.2." more than twice, loop detected',
    'plugin/loop: Forwarding loop detected in "." zone. Exiting.',
    'plugin/loop: Loop (127.0.0.1:5353 -> :53) detected for zone "."',
  ],
  'dns-upstream-unreachable': [
    '[ERROR] 2 example.org. A: unreachable backend: read udp 10.244.0.3:4410->192.0.2.53:53: i/o timeout',
    `${DNS_ERROR}->192.0.2.53:53: i/o timeout`,
  ],
  'kubeconfig-missing': [
    'The connection to the server localhost:8080 was refused - did you specify the right host or port?',
    'failed to download openapi: Get "http://localhost:8080/openapi/v2?timeout=32s": dial tcp [::1]:8080',
  ],
  'node-undersized': [
    '[ERROR NumCPU]: the number of available CPUs 1 is less than the required 2',
    '[ERROR Mem]: the system RAM (969 MB) is less than the minimum 1700 MB',
  ],
  'br-netfilter-off': [
    '/proc/sys/net/bridge/bridge-nf-call-iptables contents are not set to 1',
    '[ERROR FileContent--proc-sys-net-bridge-bridge-nf-call-iptables]: does not exist',
    'Failed to check br_netfilter: stat /proc/sys/net/bridge/bridge-nf-call-iptables: no such file or directory',
    'net.bridge.bridge-nf-call-iptables = 0',
  ],
  'cni-binaries-missing': ['failed to find plugin "portmap" in path [/opt/cni/bin]'],
  'vxlan-checksum-offload': [
    'UDP: bad checksum. From 192.0.2.1:4410 to 192.0.2.2:8472 ulen 75',
    'Each request to the Service is answered after 63 seconds.',
  ],
  'duplicate-node-identity': [
    'local "be:ef:00:00:00:01(cp1)" and remote "be:ef:00:00:00:01(w1)" peer names collision',
    'a Node with name "w1" and status "Ready" already exists in the cluster.',
    ['cp1', 'w1'].map((host) => `ann@${host}:~$ cat /etc/machine-id\n${'0f'.repeat(16)}`).join('\n'),
  ],
  'swap-enabled': [
    '[ERROR Swap]: running with swap on is not supported. Please disable swap',
    'running with swap on is not supported, please disable swap or set --fail-swap-on flag to false',
    lines('[WARNING Swap]: swap is supported for cgroup v2 only.', 'The kubelet is not healthy after 4m0s'),
  ],
  'pod-cidr-missing': [
    'failed to acquire lease: node "w1" pod cidr not assigned',
    'no podCidr for node w1',
    'kubeadm configuration is missing required podSubnet field',
    'error="required IPv4 PodCIDR not available"',
  ],
  'cidr-overlap': ['Network 10.32.0.0/12 overlaps with existing route 10.0.0.0/8 on host'],
  'cni-version-missing': [
    'plugin flannel does not support config version ""',
    'error parsing configuration list: invalid cniVersion type float64',
    'incompatible CNI versions; config is "1.1.0", plugin supports ["0.3.1" "1.0.0"]',
  ],
  'control-plane-ip-changed': ['listen tcp 192.168.1.20:2380: bind: cannot assign requested address'],
  'proxy-intercepts-cluster-traffic': [
    'Unable to connect to the server: Forbidden',
    `${JOIN}: proxyconnect tcp: dial tcp 127.0.0.1:3128: connect: connection refused`,
  ],
  'apiserver-wrong-advertise-address': [
    'failed to request the cluster-info ConfigMap: dial tcp 10.0.2.15:6443: connect: connection refused',
    lines('kubernetes   10.0.2.15:6443   9m', SERVICE_TIMEOUT),
  ],
  'cri-disabled': [
    'unknown service runtime.v1alpha2.RuntimeService',
    'unknown service runtime.v1.RuntimeService',
    'disabled_plugins = ["cri"]',
  ],
  'control-plane-taint': [
    lines(`${ONE_NODE} taints that the pod didn't tolerate.`, READY_CONTROL_PLANE),
    `${ONE_NODE} taint {node-role.kubernetes.io/master: }, that the pod didn't tolerate.`,
    `${ONE_NODE} untolerated taint {node-role.kubernetes.io/control-plane: }.`,
    lines(`${ONE_NODE} untolerated taint(s).`, READY_CONTROL_PLANE),
  ],
  'ip-forward-off': [
    '/proc/sys/net/ipv4/ip_forward contents are not set to 1',
    '$ cat /proc/sys/net/ipv4/ip_forward\n0',
  ],
  'kube-proxy-broken': [
    'kube-proxy-x7k2p   0/1   CrashLoopBackOff   7   9m',
    '"Failed to execute iptables-restore" err="exit status 2"',
    '$ kubectl logs kube-proxy-x7k2p\ndial tcp 127.0.0.1:8080: connect: connection refused',
  ],
  'firewall-blocks-overlay': [
    '-A INPUT -p udp -m udp --dport 8472 -j DROP',
    'DROP  udp  --  0.0.0.0/0  0.0.0.0/0  udp dpts:1024:29999',
    '[UFW BLOCK] IN=eth1 OUT= SRC=192.0.2.1 DST=192.0.2.2 PROTO=UDP SPT=4410 DPT=8472',
    lines('CentOS 8', `${DNS_ERROR}->192.0.2.53:53: read: no route to host`),
  ],
  'kubeconfig-stale': [
    'Unable to connect to the server: tls: failed to verify certificate: x509: certificate signed by unknown authority',
  ],
  'pod-cidr-mismatch': [
    `subnet "10.244.0.0/16" specified in the flannel net config doesn't contain "10.10.0.0/24" PodCIDR of the "cp1" node`,
    "IPPool 192.168.0.0/16 is not within the platform's configured pod network CIDR(s) [10.244.0.0/16]",
  ],
  'mtu-mismatch': [
    'net2: dropped over-mtu packet: 1528 > 1500',
    '2: eth1: <BROADCAST,UP> mtu 1400 state UP\n5: flannel.1: <BROADCAST,UP> mtu 1450 state UNKNOWN',
  ],
  'clock-skew': ['the clock difference against peer 8e9e05c5 is too high', `${X509} is before 2025-06-02T09:00:00Z`],
  'cert-san-missing': ['x509: certificate is valid for kubernetes, kubernetes.default, cp1, not api.example.org'],
  'forward-policy-drop': [
    '-P FORWARD DROP\n-N KUBE-SERVICES\ncurl: (28) Failed to connect to 192.0.2.1 port 30080: Connection timed out',
  ],
  'cni-not-installed': [
    lines(coreDns('Pending'), SYSTEM_PODS),
    lines("I haven't installed a network add-on yet.", NO_CNI),
  ],
  'cni-stale-bridge': [
    'failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24',
    'cni0   UP   10.244.3.1/24\nFLANNEL_SUBNET=10.244.1.1/24',
  ],
  'join-token-expired': [
    'token id "abc123" is invalid for this cluster or it has expired.',
    'The cluster-info ConfigMap does not yet contain a JWS signature for token ID "abc123", will try again',
    'Waiting for the cluster-info ConfigMap to receive a JWS signature for token ID "abc123"',
    'could not find a JWS signature in the cluster-info ConfigMap for token ID "abc123"',
  ],
  'service-route-missing': [
    'dial tcp 10.96.0.1:443: connect: network is unreachable',
    lines(SERVICE_TIMEOUT, '$ ip route get 10.96.0.1', '10.96.0.1 via 10.0.2.2 dev eth0 src 10.0.2.15 uid 0'),
  ],
  'cni-stale-config': [
    lines('I replaced Calico with flannel.', 'stat /var/lib/calico/nodename: no such file or directory'),
    lines(coreDns('ContainerCreating'), '$ ls /etc/cni/net.d', '05-cilium.conflist  10-flannel.conflist'),
  ],
  'firewall-blocks-api': [
    `${JOIN}: dial tcp 192.168.56.10:6443: connect: no route to host`,
    '-A INPUT -i eth1 -p tcp -m tcp --dport 6443 -j REJECT --reject-with icmp-host-prohibited',
  ],
  'nic-down': [lines('w1 NotReady <none> 9m v1.34.3', '$ ip -brief address', 'eth1 DOWN 192.168.56.21/24')],
};
