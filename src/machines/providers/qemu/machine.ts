import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import path from 'node:path';
import { machineName } from '../../../config/render/vagrantfile.js';
import { codeOf, stepFailed } from '../../../util/errors.js';
import { remove, unlessMissing } from '../../../util/files.js';
import { tryProgram } from '../../../util/programs.js';
import { retryUntil, waitUntil } from '../../../util/wait.js';
import type { LabLocation } from '../provider.js';
import { nodeFolder } from '../vm/setup-file.js';
import { ToolError } from '../vm/tool-error.js';
import { startInBackground } from './background.js';
import { isListening, openChannel } from './channel.js';
import type { MachineCommand } from './command-line.js';
import { QEMU_ERRORS } from './known-errors.js';
import { launchCommand } from './launch.js';
import { channelFile, PID_FILE, QEMU_LOG, SWITCH_PORTS } from './layout.js';
import { execute } from './qmp.js';

const START_SECONDS = 120;
const REPLY_SECONDS = 15;
const SNAPSHOT_SECONDS = 900;
const EXIT_SECONDS = 30;
const POWER_BUTTON_EVERY_SECONDS = 10;

/** The QEMU process of one node. All that identifies it is in the node's folder, so any later command finds it. */
export class Machine {
  readonly folder: string;
  private readonly name: string;

  constructor(
    lab: LabLocation,
    readonly node: string,
  ) {
    this.folder = nodeFolder(lab, node);
    this.name = machineName(lab.id, node);
  }

  file(name: string): string {
    return path.join(this.folder, name);
  }

  /** Empty if there is no such file. */
  async read(name: string): Promise<string> {
    return (await unlessMissing(readFile(this.file(name), 'utf8'))) ?? '';
  }

  async isRunning(): Promise<boolean> {
    for (const channel of ['kill', 'qmp'] as const) if (await isListening(this.file(channelFile(channel)))) return true;
    // On macOS, a socket with a full queue looks like one that nobody listens on.
    return (await this.processId()) !== undefined;
  }

  async launch(machine: MachineCommand, platform: NodeJS.Platform): Promise<void> {
    for (const channel of [...SWITCH_PORTS, 'qmp', 'kill'] as const) await remove(this.file(channelFile(channel)));
    const child = startInBackground(launchCommand(machine, platform), this.folder, QEMU_LOG);
    const hasExited = (): boolean => child.exitCode !== null || child.signalCode !== null;
    const isReady = async (): Promise<boolean> =>
      machine.ports.every((port) => existsSync(this.file(channelFile(port)))) && (await this.runState()) !== undefined;
    if ((await waitUntil(() => hasExited() || isReady(), { seconds: START_SECONDS })) && !hasExited()) return;
    const reason = hasExited() ? '' : `QEMU did not respond within ${START_SECONDS} seconds.`;
    child.kill('SIGKILL');
    throw new ToolError(machine.command, `${await this.read(QEMU_LOG)}\n${reason}`, QEMU_ERRORS);
  }

  /** QEMU's word for it, such as `running` or `io-error`. Undefined if QEMU does not respond. */
  async runState(): Promise<string | undefined> {
    return Object(await this.send('query-status')).status;
  }

  async pause(): Promise<void> {
    await this.send('stop');
  }

  /** QEMU also pauses a machine by itself when the host's disk is full. */
  async resume(): Promise<void> {
    if ((await this.runState()) !== 'running') await this.send('cont');
  }

  /** QEMU knows which parts of a machine it cannot save, such as the processor on WHPX. */
  async canSaveMemory(): Promise<boolean> {
    const reply = await this.send('query-migrate');
    return reply !== undefined && !('blocked-reasons' in Object(reply));
  }

  /** Saves or deletes a snapshot in the disk that QEMU has open. A new snapshot includes the memory. */
  async changeSnapshot(command: 'savevm' | 'delvm', id: string): Promise<void> {
    const printed = await this.send('human-monitor-command', { 'command-line': `${command} ${id}` }, SNAPSHOT_SECONDS);
    // These commands print only errors.
    if (printed !== '') throw new ToolError([command, id], String(printed ?? 'QEMU did not respond.'), QEMU_ERRORS);
  }

  /** Asks the guest to shut down, and cuts the power after `seconds`. */
  async halt(seconds: number): Promise<void> {
    // A guest that is still booting misses the button.
    const pressButton = async (): Promise<boolean> =>
      (await this.send('system_powerdown')) === undefined || this.awaitExit(POWER_BUTTON_EVERY_SECONDS);
    // A guest that has crashed cannot resume.
    const canShutDown = await this.resume().then(
      () => true,
      () => false,
    );
    if (canShutDown) await waitUntil(pressButton, { seconds });
    await this.powerOff();
  }

  async powerOff(): Promise<void> {
    // Unlike a signal, this lets QEMU finish its writes to the disk.
    const hasReplied = (await this.send('quit')) !== undefined;
    if (await this.awaitExit(hasReplied ? EXIT_SECONDS : 2)) return;
    await this.kill();
    if (await this.awaitExit(EXIT_SECONDS)) return;
    throw stepFailed(
      `The QEMU process of ${this.node} does not exit.`,
      `Its name is ${this.name}. End it, and try again.`,
    );
  }

  private awaitExit(seconds: number): Promise<boolean> {
    return waitUntil(async () => !(await this.isRunning()), { seconds, everyMs: 200 });
  }

  /** Undefined if QEMU does not run, or does not respond. */
  private async send(command: string, args?: object, seconds = REPLY_SECONDS): Promise<unknown> {
    const open = (): Promise<Socket | 'busy' | undefined> =>
      openChannel(this.file(channelFile('qmp'))).catch((error: unknown) => {
        if (codeOf(error) !== 'EAGAIN') throw error;
        return 'busy';
      });
    // QEMU queues only two connections, and accepts them late when it is busy.
    const socket = await retryUntil(open, (found) => found !== 'busy', { seconds: REPLY_SECONDS });
    if (!socket || socket === 'busy') return undefined;
    socket.setTimeout(seconds * 1000, () => socket.destroy());
    return execute(socket, command, args).finally(() => socket.destroy());
  }

  private async kill(): Promise<void> {
    (await openChannel(this.file(channelFile('kill'))))?.resume().end('kill');
    const pid = await this.processId();
    if (pid !== undefined) process.kill(pid, 'SIGKILL');
  }

  /** After a crash or a reboot, the id in the file may belong to any process. It counts only if that is this QEMU. */
  private async processId(): Promise<number | undefined> {
    const pid = Number(await this.read(PID_FILE));
    if (!Number.isInteger(pid) || pid <= 0) return undefined;
    const { stdout } = await tryProgram(['ps', '-ww', '-o', 'args=', '-p', String(pid)]);
    return stdout.includes(` -pidfile ${PID_FILE} `) && stdout.includes(` -name ${this.name} `) ? pid : undefined;
  }
}
