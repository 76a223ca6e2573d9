const KUBECTL = 'kubectl --kubeconfig /etc/kubernetes/admin.conf';
const nftTable = (hook, rule, policy = 'accept') => ({
  make: `nft 'add table inet own; add chain inet own guard { type filter hook ${hook} priority 0; policy ${policy}; }; add rule inet own guard ${rule}'`,
  fix: 'nft delete table inet own',
});
const edited = (file, edit, then = 'true') => ({
  make: `cp -a ${file} /root/kept; sed -i '${edit}' ${file}; ${then}`,
  fix: `mv /root/kept ${file}; ${then}`,
});
const corefile = (edit) =>
  `${KUBECTL} -n kube-system get configmap coredns -o yaml | sed '${edit}' | ${KUBECTL} replace -f -
  ${KUBECTL} -n kube-system delete pods -l k8s-app=kube-dns --grace-period 1`;
const proxySelector = (selector) =>
  `${KUBECTL} -n kube-system patch daemonset kube-proxy -p '{"spec":{"template":{"spec":{"nodeSelector":{"proxy":${selector}}}}}}'`;

/** Each cause, made another way than its scenario makes it, and without `lab break`. */
export const BY_HAND = {
  'kubelet-wrong-node-ip': {
    node: 'w2',
    ...edited(
      '/var/lib/kubelet/kubeadm-flags.env',
      's/node-ip=[0-9.]*/node-ip=10.0.2.15/',
      'systemctl restart kubelet',
    ),
  },
  'cni-wrong-interface': {
    node: 'w2',
    ...edited('/etc/lab/vxlan.conf', 's/^IFACE=.*/IFACE=eth0/', 'systemctl restart lab-vxlan'),
  },
  'coredns-loop': {
    node: 'cp1',
    make: corefile('s#forward . /etc/resolv.conf#forward . 127.0.0.1#'),
    fix: corefile('s#forward . 127.0.0.1#forward . /etc/resolv.conf#'),
  },
  'dns-upstream-unreachable': {
    node: 'cp1',
    make: corefile('s#forward . /etc/resolv.conf#forward . 192.0.2.1 192.0.2.2#'),
    fix: corefile('s#forward . 192.0.2.1 192.0.2.2#forward . /etc/resolv.conf#'),
  },
  'firewall-blocks-overlay': { node: 'w2', ...nftTable('output', 'udp dport { 4789, 8472 } reject') },
  'firewall-blocks-api': {
    node: 'w2',
    ...nftTable('output', 'ip daddr 192.168.56.11 tcp dport 6443 ct state new drop'),
  },
  'forward-policy-drop': { node: 'w2', ...nftTable('forward', 'ct state established,related accept', 'drop') },
  'ip-forward-off': {
    node: 'w2',
    make: 'sysctl -w net.ipv4.conf.vxlan0.forwarding=0',
    fix: 'sysctl -w net.ipv4.conf.vxlan0.forwarding=1',
  },
  'mtu-mismatch': { node: 'w2', ...nftTable('input', 'udp dport 8472 meta length gt 1200 drop') },
  'cni-binaries-missing': { node: 'w2', make: 'chmod -x /opt/cni/bin/portmap', fix: 'chmod +x /opt/cni/bin/portmap' },
  'cni-version-missing': { node: 'w2', ...edited('/etc/cni/net.d/10-vxlan.conflist', 's/"1.0.0"/"9.0.0"/') },
  'cni-stale-config': {
    node: 'w2',
    make: `echo '{"cniVersion":"0.3.0","name":"weave","type":"weave-net"}' >/etc/cni/net.d/00-weave.conf`,
    fix: 'rm /etc/cni/net.d/00-weave.conf',
  },
  'kube-proxy-broken': { node: 'cp1', make: proxySelector('"yes"'), fix: proxySelector('null') },
  'kubeconfig-missing': { node: 'cp1', ...edited('/home/lab/.kube/config', 'd') },
  'cert-san-missing': { node: 'cp1', ...edited('/home/lab/.kube/config', 's#https://.*:#https://10.0.2.15:#') },
};

export const PAIRS = [
  ['firewall-blocks-overlay', 'coredns-loop'],
  ['cni-wrong-interface', 'cni-binaries-missing'],
  ['kubelet-wrong-node-ip', 'dns-upstream-unreachable'],
  ['kube-proxy-broken', 'mtu-mismatch'],
  ['ip-forward-off', 'kubeconfig-missing'],
];
