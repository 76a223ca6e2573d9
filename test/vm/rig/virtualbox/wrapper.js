// The real VBoxManage, except where it needs VirtualBox's kernel driver: running a VM.
import { appendFileSync } from 'node:fs';
import { asRunning, control, isRunning, start } from './power.js';
import { machineInfo, realVBoxManage } from './real.js';

// VirtualBox refuses these while a VM runs, but it does not know that ours do.
const NEED_POWER_OFF = ['modifyvm', 'storagectl', 'unregistervm', 'snapshot', 'startvm'];

const args = process.argv.slice(2);
const [command, vm, action] = args;
appendFileSync(`${process.env.RIG_DIR}/VBoxManage.log`, `${JSON.stringify(args)}\n`);

if (NEED_POWER_OFF.includes(command) && action !== 'list' && isRunning(machineInfo(vm).UUID)) {
  console.error(`VBoxManage: error: The machine '${vm}' is already locked for a session (or being unlocked)`);
  process.exitCode = 1;
} else if (command === 'startvm' && !process.env.RIG_REAL_STARTVM) {
  await start(machineInfo(vm));
} else if (command === 'controlvm' && isRunning(machineInfo(vm).UUID)) {
  await control(machineInfo(vm).UUID, action);
} else if (command === 'list' && vm === 'runningvms') {
  passOn(['list', 'vms'], (text) => text.replace(/^.*\{(.+)\}\n/gm, (line, id) => (isRunning(id) ? line : '')));
} else if (command === 'showvminfo') {
  passOn(args, (text) => (isRunning(/^UUID="(.+)"/m.exec(text)?.[1]) ? asRunning(text) : text));
} else if (command === 'list' && vm === 'hostinfo') {
  passOn(args, (text) => text.replace(/(supports HW virtualization): no/, '$1: yes'));
} else if (command === '--version') {
  // Debian's Vagrant refuses any VirtualBox newer than 7.0, though it can drive this one.
  passOn(args, (text) => text.replace(/^7\.\d+/, process.env.RIG_VIRTUALBOX_SERIES ?? '7.0'));
} else {
  passOn(args, (text) => text);
}

function passOn(args, edit) {
  const { status, stdout, stderr } = realVBoxManage(args);
  process.stdout.write(edit(stdout));
  process.stderr.write(stderr);
  process.exitCode = status ?? 1;
}
