import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { mustRun } from './real.js';

const MONITOR_COMMANDS = {
  poweroff: 'quit',
  acpipowerbutton: 'system_powerdown',
  reset: 'system_reset',
  pause: 'stop',
  resume: 'cont',
};
const POWER_OFF_DEADLINE = 300_000;

/** A VM has this folder from power-on until its disks are back in VirtualBox's hands. */
export const runFolder = (id) => join(process.env.RIG_DIR, 'running', id);

export const isRunning = (id) => id !== undefined && existsSync(runFolder(id));

const pauseMark = (id) => join(runFolder(id), 'paused');

export function asRunning(vmInfo) {
  const isPaused = existsSync(pauseMark(/^UUID="(.+)"/m.exec(vmInfo)[1]));
  return vmInfo.replace(/^VMState=.*/m, `VMState="${isPaused ? 'paused' : 'running'}"`);
}

export async function start(info) {
  const vmInfo = asRunning(mustRun(['showvminfo', info.UUID, '--machinereadable']));
  mkdirSync(runFolder(info.UUID), { recursive: true });
  writeFileSync(join(runFolder(info.UUID), 'vminfo'), vmInfo);
  const logFile = join(process.env.RIG_DIR, `qemu-${info.UUID}.log`);
  const log = openSync(logFile, 'w');
  const session = fork(join(import.meta.dirname, 'session.js'), [info.UUID], {
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  const [outcome] = await Promise.race([once(session, 'message'), once(session, 'exit')]);
  if (outcome !== 'started') throw new Error(readFileSync(logFile, 'utf8'));
  session.disconnect();
  session.unref();
  console.log(`VM "${info.UUID}" has been successfully started.`);
}

export async function control(id, action) {
  if (!MONITOR_COMMANDS[action]) throw new Error(`The rig has no stand-in for controlvm ${action}.`);
  const monitor = connect(join(runFolder(id), 'monitor'));
  // The guest may have just powered itself off.
  monitor.on('error', () => {});
  monitor.resume().end(`${MONITOR_COMMANDS[action]}\n`);
  if (action === 'pause') writeFileSync(pauseMark(id), '');
  if (action === 'resume') rmSync(pauseMark(id));

  const deadline = Date.now() + POWER_OFF_DEADLINE;
  while (action === 'poweroff' && isRunning(id)) {
    if (Date.now() > deadline) throw new Error(`${id} did not power off.`);
    await setTimeout(200);
  }
}
