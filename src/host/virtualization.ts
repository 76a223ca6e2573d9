import { readFile } from 'node:fs/promises';
import { execa } from 'execa';

/** Whether VMs can run at native speed. /dev/kvm alone does not tell: some guests have it and cannot use it. */
export async function hardwareVirtualization(): Promise<boolean> {
  if (process.platform === 'darwin') return (await answerOf('sysctl', ['-n', 'kern.hv_support'])) === '1';
  if (process.platform === 'win32') {
    // Under Hyper-V the processor claims to have none, though VirtualBox can run on top of it.
    const question =
      '(Get-CimInstance Win32_ComputerSystem).HypervisorPresent -or ' +
      '((Get-CimInstance Win32_Processor).VirtualizationFirmwareEnabled -contains $true)';
    return (await answerOf('powershell', ['-NoProfile', '-NonInteractive', '-Command', question])) !== 'False';
  }
  // Arm processors have no flag for it, and their kernel offers KVM only where it works.
  if (process.arch === 'arm64') return /\bkvm$/m.test(await readFile('/proc/misc', 'utf8'));
  return /^flags\s*:.*\b(vmx|svm)\b/m.test(await readFile('/proc/cpuinfo', 'utf8'));
}

async function answerOf(program: string, args: string[]): Promise<string> {
  return String((await execa(program, args, { reject: false })).stdout ?? '').trim();
}
