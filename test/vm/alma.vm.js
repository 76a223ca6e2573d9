// `os: alma`, with the rig's stand-in for its image. See rig/network-manager-disk.js.
import { prepareUser, test, testCluster, testScenario } from './cluster.js';
import { onNode } from './lab.js';

await prepareUser('alma');
testCluster('alma');

test('NetworkManager has the NICs and not the tunnel, firewalld runs, and sudo finds the programs', async (t) => {
  const looks = [
    'systemctl is-active NetworkManager firewalld systemd-networkd',
    'nmcli -t -f DEVICE,STATE device status | grep -E "^(eth|vxlan)" | sort',
    'sudo sh -c "command -v kubeadm; command -v iptables"',
  ];
  t.deepEqual((await onNode('alma', looks.join('; '))).split('\n'), [
    ...['active', 'active', 'inactive'],
    ...['eth0:connected', 'eth1:connected', 'vxlan0:unmanaged'],
    ...['/bin/kubeadm', '/bin/iptables'],
  ]);
});

testScenario('swap-enabled');
testScenario('clock-skew');
testScenario('network-manager-owns-cni');
testScenario('firewalld-blocks-pods', ['firewall-blocks-overlay']);
testScenario('cni-version-missing', ['cni-version-missing', 'kubelet-wrong-node-ip']);
