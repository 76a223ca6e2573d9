import type { KnownError } from '../vagrant/known-errors.js';

export const FREE_THE_CPU =
  'Stop your KVM guests and run `sudo modprobe -r kvm_intel kvm_amd`, or use --provider libvirt, which is KVM.';
export const ENABLE_VIRTUALIZATION =
  "Turn on VT-x, AMD-V or SVM in the computer's firmware settings. Inside a VM, turn on nested virtualization.";
export const LOAD_DRIVER =
  'Run `sudo /sbin/vboxconfig`, or install virtualbox-dkms. Under Secure Boot the driver must also be signed.';

/** The first that fits is reported, so the more particular come first. */
export const VIRTUALBOX_ERRORS: KnownError[] = [
  {
    id: 'kvm-holds-cpu',
    sign: /VERR_VMX_IN_VMX_ROOT_MODE|VERR_SVM_(IN_USE|HOST_SVME_NOT_ENABLED)/,
    cause: "KVM holds the processor's virtualization, and VirtualBox cannot share it.",
    fix: FREE_THE_CPU,
  },
  {
    id: 'hyper-v-unusable',
    sign: /VERR_NEM_(INIT_FAILED|VM_CREATE_FAILED|MISSING_KERNEL_API)/,
    cause: 'Hyper-V holds the processor, and VirtualBox cannot run on top of it.',
    fix: 'Turn on "Windows Hypervisor Platform" under Windows Features, and restart.',
  },
  {
    id: 'no-virtualization',
    sign: /VERR_VMX_(MSR_\w+_DISABLED|NO_VMX)|VERR_SVM_(DISABLED|NO_SVM)|VERR_NEM_NOT_AVAILABLE/,
    cause: "The processor's virtualization is off.",
    fix: ENABLE_VIRTUALIZATION,
  },
  {
    id: 'no-kernel-driver',
    sign: /VERR_VM_DRIVER_(NOT_INSTALLED|VERSION_MISMATCH)|rc=-1908|VirtualBoxKernelModuleNotLoaded|\/dev\/vboxdrv/,
    cause: "VirtualBox's kernel driver is not loaded, as happens after a kernel update.",
    fix: LOAD_DRIVER,
  },
  {
    id: 'vagrant-too-old',
    sign: /VirtualBoxInvalidVersion|have a version of VirtualBox installed/,
    cause: 'This Vagrant does not know this VirtualBox.',
    fix: 'Install the newest Vagrant.',
  },
  {
    id: 'host-only-range',
    sign: /VirtualBoxInvalidHostSubnet|E_ACCESSDENIED.*HostNetworkInterface/,
    cause: 'VirtualBox does not allow this range for a host-only network.',
    fix: 'Take `network.nodes` from 192.168.56.0/21, list the range in /etc/vbox/networks.conf, or use `mode: internal`.',
  },
  {
    id: 'host-only-adapter',
    sign: /VERR_INTNET_FLT_IF_NOT_FOUND|\/dev\/vboxnetctl|Failed to create the host-only adapter/,
    cause: "VirtualBox's host-only adapter is missing or broken.",
    fix: 'Use `network.mode: internal`, which needs no adapter, or install VirtualBox again.',
  },
  {
    id: 'wrong-architecture',
    sign: /VBOX_E_PLATFORM_ARCH_NOT_SUPPORTED/,
    cause: 'The box is for another kind of processor.',
    fix: "Name an image for this computer's architecture, or leave `box` out.",
  },
  {
    id: 'out-of-memory',
    sign: /VERR_NO_(LOW_|PAGE_)?MEMORY|HostMemoryLow/,
    cause: 'The host has too little free memory for the machine.',
    fix: 'Close other programs, or lower `resources` or `workers` in the lab file.',
  },
  {
    id: 'unreadable-image',
    sign: /Could not get the storage format of the medium/,
    cause: 'VirtualBox cannot read the disk image.',
    fix: 'Name a qcow2, VMDK, VDI or VHD file that is not packed in an archive.',
  },
  {
    id: 'no-server',
    sign: /Failed to create the VirtualBox object/,
    cause: "VirtualBox's server, VBoxSVC, does not answer.",
    fix: 'Run the command again. If that does not help, close VirtualBox and restart the computer.',
  },
  {
    id: 'session-locked',
    sign: /is already locked (for|by) a session/,
    cause: 'Another program has the machine open.',
    fix: "Close the machine's window and settings in VirtualBox, and run the command again.",
  },
  {
    id: 'ended-at-start',
    sign: /terminated unexpectedly during startup/,
    cause: 'VirtualBox ended the machine as it started.',
    fix:
      'On Linux its kernel driver is usually missing, and on Windows an antivirus program is in the way. ' +
      'Start the machine from the VirtualBox window to see which.',
  },
];
