import { readFile } from 'node:fs/promises';
import type { ProviderName } from '../../config/providers.js';
import { traitsOf } from '../../config/providers.js';
import { tryProgram } from '../../util/programs.js';

interface WindowsProcessor {
  isUnderHyperV: boolean;
  canVirtualize: boolean;
}

const WINDOWS_QUESTION =
  '[bool](Get-CimInstance Win32_ComputerSystem).HypervisorPresent; ' +
  '(Get-CimInstance Win32_Processor).VirtualizationFirmwareEnabled -contains $true';

export const EMULATED_TIMEOUT_SCALE = 10;

let windows: Promise<WindowsProcessor> | undefined;

/** The timeout scale of a new lab, until the speed of its nodes is measured. */
export async function initialTimeoutScale(provider: ProviderName): Promise<number> {
  const { sharesKernel, usesServer } = traitsOf({ provider });
  return sharesKernel || usesServer || (await hardwareVirtualization()) ? 1 : EMULATED_TIMEOUT_SCALE;
}

/** Whether VMs can run at native speed. /dev/kvm is no proof: some guests have it and cannot use it. */
export async function hardwareVirtualization(): Promise<boolean> {
  if (process.platform === 'darwin') return (await answerOf('sysctl', ['-n', 'kern.hv_support'])) === '1';
  if (process.platform === 'win32') return (await askWindows()).canVirtualize;
  // Arm processors have no flag for it, and their kernel offers KVM only where it works.
  if (process.arch === 'arm64') return /\bkvm$/m.test(await readFile('/proc/misc', 'utf8'));
  return /^flags\s*:.*\b(vmx|svm)\b/m.test(await readFile('/proc/cpuinfo', 'utf8'));
}

/** Also true where only Memory Integrity or WSL 2 has started Windows' hypervisor. */
export async function isUnderHyperV(): Promise<boolean> {
  return process.platform === 'win32' && (await askWindows()).isUnderHyperV;
}

/** PowerShell takes seconds to start, and the answer changes only with a restart. */
function askWindows(): Promise<WindowsProcessor> {
  const args = ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_QUESTION];
  windows ??= answerOf('powershell', args).then(readWindowsAnswer);
  return windows;
}

/** If Windows gives no answer, lab lets VirtualBox try. */
export function readWindowsAnswer(answer: string): WindowsProcessor {
  const [hypervisor, firmware] = answer.split(/\s+/);
  // Under Hyper-V the processor reports no virtualization, though VirtualBox can run on top of it.
  return { isUnderHyperV: hypervisor === 'True', canVirtualize: hypervisor === 'True' || firmware !== 'False' };
}

async function answerOf(program: string, args: string[]): Promise<string> {
  return (await tryProgram([program, ...args])).stdout.trim();
}
