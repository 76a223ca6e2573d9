// The closest to AlmaLinux's cloud image that Debian's packages allow: NetworkManager set up by cloud-init, NICs called
// eth0 and eth1, Red Hat's PATH for sudo, and no iptables. It also runs firewalld, as many boxes do. It has no SELinux.
import { vendorDisk } from './vendor-disk.js';

// Debian's cloud-init conflicts with firewalld, because their units form a cycle with systemd-networkd. That is off here.
const INSTALL_FIREWALLD = `cd "$1/tmp" && APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get download firewalld &&
  chroot "$1" sh -c 'dpkg --force-conflicts --install /tmp/firewalld_*.deb'`;

export function networkManagerDisk() {
  return vendorDisk({
    name: 'network-manager-disk',
    recipe: import.meta.filename,
    packages: [
      'network-manager',
      'chrony',
      'iputils-ping',
      'python3-firewall',
      'python3-nftables',
      'gir1.2-nm-1.0',
      'polkitd',
    ],
    without: ['netplan.io', 'systemd-resolved', 'systemd-timesyncd', 'iptables', 'nftables'],
    customize: INSTALL_FIREWALLD,
    enable: ['NetworkManager', 'firewalld'],
    files: {
      'etc/cloud/cloud.cfg.d/91-renderer.cfg': 'system_info: {network: {renderers: [network-manager]}}\n',
      'etc/resolv.conf': '',
      'etc/sudoers.d/secure-path': 'Defaults secure_path = /sbin:/bin:/usr/sbin:/usr/bin\n',
      'etc/sysconfig/network': '',
      'etc/sysctl.d/50-ping.conf': 'net.ipv4.ping_group_range = 0 2147483647\n',
      'etc/systemd/network/99-default.link': '[Match]\nOriginalName=*\n\n[Link]\nNamePolicy=\n',
    },
  });
}
