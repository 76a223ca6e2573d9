import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** Runs the real VBoxManage in its root. Vagrant calls it hundreds of times, so this loads no library. */
export function realVBoxManage(args) {
  const root = process.env.RIG_VIRTUALBOX_ROOT;
  const inRoot = [`--root=${root}`, `--wd=${existsSync(root + process.cwd()) ? process.cwd() : '/'}`];
  return spawnSync('unshare', [...inRoot, '/usr/lib/virtualbox/VBoxManage', ...args], { encoding: 'utf8' });
}

export function mustRun(args) {
  const { status, stdout, stderr } = realVBoxManage(args);
  if (status !== 0) throw new Error(`VBoxManage ${args.join(' ')}\n${stderr}`);
  return stdout;
}

/** What VirtualBox has recorded of a VM: nothing, if it knows no such VM. */
export function machineInfo(vm) {
  const { stdout } = realVBoxManage(['showvminfo', vm, '--machinereadable']);
  const settings = stdout.matchAll(/^"?([^="\n]+)"?="?(.*?)"?$/gm);
  return Object.fromEntries([...settings].map(([, key, value]) => [key, value.replace(/\\(["\\])/g, '$1')]));
}
