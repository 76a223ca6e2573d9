import { existsSync } from 'node:fs';
import { traitsOf } from '../../config/providers.js';
import { remove, writeAtomic } from '../../util/files.js';
import type { Progress } from '../../util/progress.js';
import { withConnections } from '../lab/connections.js';
import type { Lab } from '../lab/lab.js';
import { wakeUpScript } from './prepare-vm.js';

/** Hold the lab's lock. */
export async function pauseNodes(lab: Lab): Promise<void> {
  await writeAtomic(lab.pauseMark, '');
  await lab.provider.pause(lab.machines);
}

/** Lets a paused lab continue, and sets its clocks. Hold the lab's lock. */
export async function resumeNodes(lab: Lab, progress: Progress): Promise<void> {
  if (!existsSync(lab.pauseMark)) return;
  await lab.provider.resume(lab.machines);
  await remove(lab.pauseMark);
  if (!traitsOf(lab.plan).sharesKernel) await tryOnRunningNodes(lab, wakeUpScript, progress);
}

/** A broken node must not stop the work, so a failure goes only to the log. */
export async function tryOnRunningNodes(lab: Lab, script: () => string, { log }: Progress): Promise<void> {
  const running = Object.entries(await lab.status()).filter(([, state]) => state === 'running');
  await withConnections(lab, log, (connections) =>
    Promise.allSettled(running.map(async ([node]) => (await connections.to(node)).run(script()))),
  );
}
