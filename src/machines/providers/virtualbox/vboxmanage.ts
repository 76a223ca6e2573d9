import path from 'node:path';
import pRetry from 'p-retry';
import { machineName } from '../../../config/render/vagrantfile.js';
import { stepFailed } from '../../../util/errors.js';
import type { HostSystem } from '../vm/host.js';
import { runTool, ToolError } from '../vm/tool-error.js';
import { VIRTUALBOX_ERRORS } from './known-errors.js';

/** VirtualBox's server exits after a few idle seconds. A call fails if the server is exiting, so it is retried. */
export async function vboxManage(host: HostSystem, ...args: string[]): Promise<string> {
  const attempt = (): Promise<string> => runTool(host, [vboxManagePath(host), ...args], VIRTUALBOX_ERRORS);
  return attempt().catch((error: unknown) =>
    error instanceof ToolError && error.id === 'no-server' ? attempt() : Promise.reject(error),
  );
}

/** On Windows the installer does not change PATH. lab searches in Vagrant's order, so both run the same file. */
export function vboxManagePath({ platform, env, exists }: HostSystem): string {
  if (platform !== 'win32') return 'VBoxManage';
  const drive = env.SYSTEMDRIVE ?? 'C:';
  const programFiles = [`${drive}\\Program Files`, `${drive}\\Program Files (x86)`, env.PROGRAMFILES ?? []].flat();
  const folders = [
    ...programFiles.map((folder) => `${folder}\\Oracle\\VirtualBox`),
    ...[env.PATH, env.VBOX_INSTALL_PATH ?? env.VBOX_MSI_INSTALL_PATH].flatMap((list) => list?.split(';') ?? []),
  ];
  const files = folders.filter(Boolean).map((folder) => path.win32.join(folder, 'VBoxManage.exe'));
  return files.find(exists) ?? 'VBoxManage';
}

/** The nodes of a lab that have a machine. */
export async function nodesOf(host: HostSystem, id: string): Promise<string[]> {
  const prefix = machineName(id, '');
  const listed = (await vboxManage(host, 'list', 'vms')).matchAll(/^"(.*)" \{[\da-f-]+\}$/gm);
  return [...listed].flatMap(([, name = '']) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
}

/** The state as VirtualBox names it, such as running, paused, saved or poweroff. */
export async function machineState(host: HostSystem, machine: string): Promise<string> {
  // showvminfo opens a session. It fails if another program closes its own session of that machine meanwhile.
  const info = await pRetry(() => vboxManage(host, 'showvminfo', machine, '--machinereadable'), {
    retries: 5,
    minTimeout: 100,
    shouldRetry: (error) => error instanceof ToolError && /object is not ready/.test(error.advice.join()),
  });
  const state = /^VMState="(.+)"$/m.exec(info)?.[1];
  if (state) return state;
  throw stepFailed(
    `VirtualBox does not report the state of ${machine}.`,
    'Open VirtualBox to see what is wrong with the VM.',
  );
}
