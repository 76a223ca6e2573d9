import path from 'node:path';
import type { Host } from '../vagrant/host.js';
import { runTool, ToolError } from '../vagrant/known-errors.js';
import { VIRTUALBOX_ERRORS } from './known-errors.js';

/** VirtualBox's server ends when it has been idle for a few seconds, and a call that meets it on its way out fails. */
export async function vboxManage(host: Host, ...args: string[]): Promise<string> {
  const attempt = (): Promise<string> => runTool(host, [vboxManagePath(host), ...args], VIRTUALBOX_ERRORS);
  return attempt().catch((error: unknown) =>
    error instanceof ToolError && error.id === 'no-server' ? attempt() : Promise.reject(error),
  );
}

/** On Windows the installer leaves the PATH alone, and notes its folder in a variable. */
export function vboxManagePath({ platform, env }: Host): string {
  const folder = platform === 'win32' && (env.VBOX_INSTALL_PATH ?? env.VBOX_MSI_INSTALL_PATH)?.split(';')[0];
  return folder ? path.win32.join(folder, 'VBoxManage.exe') : 'VBoxManage';
}

export async function machineNames(host: Host): Promise<string[]> {
  const listed = (await vboxManage(host, 'list', 'vms')).matchAll(/^"(.*)" \{[\da-f-]+\}$/gm);
  return [...listed].map(([, name = '']) => name);
}

/** VirtualBox's own word, such as running, paused, saved or poweroff. */
export async function machineState(host: Host, machine: string): Promise<string> {
  const info = await vboxManage(host, 'showvminfo', machine, '--machinereadable');
  return /^VMState="(.*)"$/m.exec(info)?.[1] ?? 'unknown';
}
