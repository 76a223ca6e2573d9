import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';

export const cause: Cause = {
  order: 40,
  title: "The hypervisor cannot use the processor's virtualization",
  chain: [
    'VT-x or AMD-V is turned off in the firmware, is used by another hypervisor, or is not available inside the VM that you work in.',
    'Without it, no 64-bit VM can start.',
  ],
  fix: () => [
    {
      on: 'the computer that runs the VMs',
      to: 'Turn on VT-x, AMD-V or SVM in the firmware settings. If this computer is itself a VM, turn on nested virtualization for it.',
      run: [],
    },
    {
      on: 'a Windows host',
      to: 'If virtualization is already on, turn off Hyper-V as Administrator, and restart. WSL 2 then stops working.',
      run: ['bcdedit /set hypervisorlaunchtype off', 'shutdown /r /t 0'],
    },
    {
      on: 'a Linux host',
      to: 'If virtualization is already on, unload KVM.',
      run: ['sudo modprobe -r kvm_intel kvm_amd'],
    },
  ],
  test: {
    on: 'the computer that runs the VMs',
    run: "grep -Ec 'vmx|svm' /proc/cpuinfo",
    expect: 'It prints 0. On Windows, Task Manager shows "Virtualization: Disabled" under Performance.',
  },
  inPost: ({ printed }) =>
    certain(
      printed(
        /VERR_VMX_(?:NO_VMX|MSR_\w{0,16}DISABLED|IN_VMX_ROOT_MODE)|VERR_SVM_(?:NO_SVM|DISABLED|IN_USE)|VERR_NEM_(?:NOT_AVAILABLE|MISSING_KERNEL_API)/,
      ),
    ) ??
    certain(
      printed(
        /(?:VT-x|AMD-V) is (?:not available|disabled|being used by another)|hardware acceleration is not available on your system|doesn't have VT-X\/AMD-v enabled/,
      ),
    ) ??
    likely(
      printed(
        /Raw-mode is unavailable courtesy of Hyper-V|KVM acceleration can NOT be used|KVM kernel module: No such|could not get preferred machine for .{1,60}type=kvm|requires an x86-64 CPU, but only detected an i686/,
      ),
    ),
};
