import type { KnownError } from '../vagrant/known-errors.js';

export const LIBVIRT_ERRORS: KnownError[] = [
  {
    id: 'libvirt-refuses-user',
    sign: /-sock': Permission denied|authentication (unavailable|failed)/,
    cause: 'libvirt does not let this user in.',
    fix: 'Run `sudo usermod -aG libvirt $USER`, and log in again.',
  },
  {
    id: 'libvirt-stopped',
    sign: /Failed to connect socket to/,
    cause: "libvirt's daemon is not running.",
    fix: 'Run `sudo systemctl start libvirtd` (virtqemud on Fedora). On Debian and Ubuntu it is in the package libvirt-daemon-system.',
  },
  {
    id: 'kvm-unusable',
    sign: /could not get preferred machine|failed to initialize kvm|does not support virt type 'kvm'/i,
    cause: 'libvirt cannot use KVM.',
    fix: 'Install qemu-system-x86, stop any VirtualBox machines, and run `sudo modprobe kvm_intel` or `kvm_amd`.',
  },
  {
    id: 'network-in-use',
    sign: /Network is already in use by interface|NetworkNameAndAddressMismatch|DHCPMismatch/,
    cause: "A range of the lab's is taken by another of the host's networks.",
    fix: '`virsh -c qemu:///system net-list --all` and `ip route` show which. Remove it, or change `network.nodes`.',
  },
  {
    id: 'no-dnsmasq',
    sign: /(Cannot check|Unable to find) '?dnsmasq/,
    cause: "dnsmasq, which gives libvirt's guests their addresses, is not installed.",
    fix: 'Install dnsmasq-base (dnsmasq outside Debian and Ubuntu).',
  },
  {
    id: 'out-of-memory',
    sign: /cannot set up guest memory/,
    cause: 'The host has too little free memory for the machine.',
    fix: 'Close other programs, or lower `resources` or `workers` in the lab file.',
  },
];
