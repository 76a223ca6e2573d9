import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PlannedNode } from '../../../config/plan/plan.js';
import { bootMark } from '../../../config/render/vagrantfile.js';
import { stepFailed } from '../../../util/errors.js';
import { writeAtomic } from '../../../util/files.js';
import { setVariable } from '../../../util/host-shell.js';
import { withLock } from '../../../util/lock.js';
import { cacheDir } from '../../../util/paths.js';
import type { Note, Progress } from '../../../util/progress.js';
import { lastLines, printable } from '../../../util/text.js';
import { mapConcurrently } from '../../../util/wait.js';
import type { Machines } from '../provider.js';
import type { Hypervisor } from './hypervisor.js';
import { ToolError } from './known-errors.js';
import type { Vagrant } from './vagrant.js';

export interface BootJob {
  machines: Machines;
  hypervisor: Hypervisor;
  vagrant: Vagrant;
  progress: Progress;
}

const SWITCHED_ON = /^Waiting for (machine to boot|domain to get an IP)/;
// Between its stages Vagrant lists settings, and prints a harmless warning for each SSH retry.
const STAGE = /^(?!Warning).*\.\.\.$/;

/** Boots as many at a time as there is memory for. */
export async function bootAll(job: BootJob, nodes: PlannedNode[], spareMemoryMiB: number): Promise<void> {
  let left = spareMemoryMiB;
  const fitting = nodes.filter(({ memoryMiB }) => {
    left -= memoryMiB;
    return left >= 0;
  });
  await mapConcurrently(Math.max(1, fitting.length), nodes, ({ name }) =>
    job.progress.step(`Boot ${name}`, (note) => bootWithRetry(job, name, note)),
  );
}

/** Whether a machine has completed its first boot. */
export function hasBooted({ dir, plan }: Machines, node: string): boolean {
  return existsSync(path.join(dir, bootMark(plan.provider, node)));
}

async function bootWithRetry(job: BootJob, node: string, note: Note): Promise<void> {
  const { machines, hypervisor, vagrant, progress } = job;
  if (await boot(job, node, note)) return;

  progress.say(
    `${node} stopped responding during boot, so lab restarts it. Its console log is in ${await keepLog(job, node)}.`,
  );
  await hypervisor.powerOff(machines.id, node);
  // cloud-init and Ignition cannot resume an interrupted first boot.
  if (!hasBooted(machines, node)) await vagrant(['destroy', '--force', node]);
  if (await boot(job, node, note)) return;

  const console = await hypervisor.serialLog(machines, node);
  const kept = await keepLog(job, node);
  await hypervisor.powerOff(machines.id, node);
  throw stepFailed(
    `${node} stopped responding during boot, twice.`,
    ...lastLines(printable(console), 5),
    console ? `The full console log is in ${kept}.` : 'The console log is empty: the kernel did not start.',
    `On a slow or busy computer, close other programs, or allow more time: run ${setVariable('LAB_PATIENCE', String(Math.ceil(machines.timeoutScale * 4)))}.`,
  );
}

/** False if the machine stopped responding. */
async function boot(job: BootJob, node: string, note: Note): Promise<boolean> {
  const { machines, hypervisor } = job;
  // A provisioner that was interrupted must run again, though Vagrant has noted it as done.
  const provision = hasBooted(machines, node) ? '--no-provision' : '--provision';
  try {
    await upInTurn(job, ['up', node, '--provider', hypervisor.name, provision, '--no-destroy-on-error'], note);
  } catch (error) {
    if (error instanceof ToolError && error.id === 'hung-boot') return false;
    throw error;
  }
  await writeAtomic(path.join(machines.dir, bootMark(hypervisor.name, node)), '');
  return true;
}

/**
 * Two Vagrant processes that look for a network at once both create it. So machines are set up one after
 * another, across all labs, and only the long wait for their guests overlaps.
 */
async function upInTurn({ vagrant }: BootJob, args: string[], note: Note): Promise<void> {
  let up: Promise<unknown> | undefined;
  const untilSwitchedOn = (): Promise<void> =>
    new Promise((resolve) => {
      up = vagrant(args, (message) => {
        if (STAGE.test(message)) note(message);
        if (SWITCHED_ON.test(message)) resolve();
      });
      void Promise.allSettled([up]).then(() => resolve());
    });
  await withLock(cacheDir('locks', 'vagrant-up'), () => note('waiting for another VM to start'), untilSwitchedOn);
  await up;
}

async function keepLog({ machines, hypervisor }: BootJob, node: string): Promise<string> {
  const time = new Date().toISOString().replaceAll(':', '-');
  const file = path.join(machines.dir, 'nodes', node, `hung-${time}.log`);
  await writeAtomic(file, await hypervisor.serialLog(machines, node));
  return file;
}
