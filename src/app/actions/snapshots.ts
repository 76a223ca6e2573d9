import { randomBytes } from 'node:crypto';
import { allPassed } from '../../cluster/checks/results.js';
import { refusing } from '../../cluster/lab/consent.js';
import type { Lab } from '../../cluster/lab/lab.js';
import { chooseForwards } from '../../cluster/lab/ports.js';
import type { LabState } from '../../cluster/lab/state.js';
import { pauseNodes, resumeNodes, tryOnRunningNodes } from '../../cluster/steps/pause.js';
import { traitsOf } from '../../config/providers.js';
import type { SnapshotAction } from '../../machines/providers/provider.js';
import { exerciseSnapshots, hasOpenFault } from '../../teaching/scenarios/exercise.js';
import type { Consent } from '../../util/consent.js';
import { badInput, messageOf } from '../../util/errors.js';
import { hostWord } from '../../util/host-shell.js';
import type { Progress } from '../../util/progress.js';
import { listOf } from '../../util/text.js';
import { bringUp } from './bring-up.js';
import type { Context } from './context.js';
import { changingLab, type LabChoice } from './with-lab.js';

type Snapshot = LabState['snapshots'][number];

const SNAPSHOT_NAME = /^[^\p{Cc}]{1,60}$/u;

export interface SnapshotRequest extends LabChoice {
  action: SnapshotAction;
  name: string;
}

/** Saves, restores or deletes a snapshot. Returns the lab's name. */
export function changeSnapshot(request: SnapshotRequest, context: Context): Promise<string> {
  const action = { save: saveSnapshot, restore: restoreSnapshot, delete: deleteSnapshot }[request.action];
  return changingLab(request, context, async (lab) => {
    await action(lab, request.name, context.progress, context.consent);
    return lab.name;
  });
}

/** A snapshot of the same name is deleted only after the new one is complete. */
export async function saveSnapshot(
  lab: Lab,
  name: string,
  progress: Progress,
  consent: Consent = refusing(`lab snapshot save ${hostWord(name)} --lab ${lab.name} --yes`),
): Promise<void> {
  if (!SNAPSHOT_NAME.test(name)) throw badInput("A snapshot's name must be one line of 1 to 60 characters.");
  await resumeNodes(lab, progress);
  const missing = Object.entries(await lab.status()).filter(([, state]) => state === 'missing');
  if (missing.length > 0) {
    throw badInput(
      `${lab.name} has no machine for ${listOf(missing.map(([node]) => node))}.`,
      `Run \`lab up ${lab.name}\` first.`,
    );
  }
  // Providers see the id alone, so a name may be any text.
  const snapshot = {
    name,
    id: `lab-${randomBytes(4).toString('hex')}`,
    taken: new Date().toISOString(),
    addons: lab.state.addons,
  };
  const earlier = lab.state.snapshots.find((known) => known.name === name);
  if (earlier) {
    await consent(
      `This replaces the snapshot "${name}" of ${lab.name}, taken ${new Date(earlier.taken).toLocaleString()}.`,
    );
  }
  const title = `Save the snapshot ${name}`;
  const save = (isPaused: boolean) => async (): Promise<void> => {
    await onSnapshot('save', lab, snapshot.id, isPaused).catch(async (error: unknown) => {
      // Some nodes may have it already.
      await onSnapshot('delete', lab, snapshot.id).catch(() => {});
      throw error;
    });
    await lab.update({ snapshots: [...lab.state.snapshots.filter((known) => known !== earlier), snapshot] });
    if (earlier) await onSnapshot('delete', lab, earlier.id);
  };
  if (await savesWhilePaused(lab)) {
    try {
      return await whilePaused(lab, progress, title, save(true));
    } catch (error) {
      if (!traitsOf(lab.plan).snapshotsHaveMemory || lab.state.snapshots.includes(snapshot)) throw error;
      progress.say(`The nodes' memory cannot be saved, so lab halts them and saves their disks. ${messageOf(error)}`);
    }
  }
  await whileHalted(lab, progress, title, save(false));
}

/** Returns whether the lab then passes its checks. */
export async function restoreSnapshot(lab: Lab, name: string, progress: Progress): Promise<boolean> {
  const { id, addons = [] } = snapshotNamed(lab, name);
  await progress.step(`Restore the snapshot ${name}`, async () => {
    await lab.provider.powerOff(lab.machines);
    // A provider may start the machines as it restores their memory.
    await lab.update({ forwards: await chooseForwards(lab.plan, lab.state.forwards) });
    await onSnapshot('restore', lab, id);
    await lab.setAddons(addons);
  });
  return startAgain(lab, progress);
}

async function deleteSnapshot(lab: Lab, name: string, progress: Progress): Promise<void> {
  const snapshot = snapshotNamed(lab, name);
  const title = `Delete the snapshot ${name}`;
  const remove = async (): Promise<void> => {
    await onSnapshot('delete', lab, snapshot.id);
    await lab.update({ snapshots: lab.state.snapshots.filter((known) => known !== snapshot) });
  };
  await (lab.provider.deletesSnapshotsLive ? progress.step(title, remove) : whileHalted(lab, progress, title, remove));
}

async function onSnapshot(action: SnapshotAction, lab: Lab, id: string, isPaused = false): Promise<void> {
  await lab.provider.snapshots[action](lab.machines, id, isPaused);
  await exerciseSnapshots[action](lab, id);
}

/** Whether a snapshot that is taken now only pauses the lab. It then does not boot again. */
export async function savesWhilePaused(lab: Lab): Promise<boolean> {
  return ((await lab.provider.savesWhilePaused?.(lab.machines)) ?? false) && lab.isRunning();
}

/** Pausing every node together keeps them consistent, so that etcd agrees with the kubelets. */
async function whilePaused(lab: Lab, progress: Progress, title: string, work: () => Promise<void>): Promise<void> {
  await progress.step(title, async () => {
    // The disks must be complete by themselves, in case the memory cannot be loaded later.
    if (traitsOf(lab.plan).snapshotsHaveMemory) await tryOnRunningNodes(lab, () => 'sync', progress);
    try {
      await pauseNodes(lab);
      await work();
    } finally {
      await resumeNodes(lab, progress);
    }
  });
}

/** The disks are consistent only if every node has shut down. */
async function whileHalted(lab: Lab, progress: Progress, title: string, work: () => Promise<void>): Promise<void> {
  const wasRunning = await lab.isRunning();
  if (wasRunning) await lab.provider.halt(lab.machines, progress);
  try {
    await progress.step(title, work);
  } finally {
    if (wasRunning) await startAgain(lab, progress);
  }
}

/** A snapshot of a broken lab is a good snapshot, so failing checks are only mentioned. */
async function startAgain(lab: Lab, progress: Progress): Promise<boolean> {
  const expectsFault = await hasOpenFault(lab);
  const checks = await bringUp(lab, progress, { machinesOnly: lab.state.bundle === undefined, expectsFault });
  if (!allPassed(checks)) {
    const how = expectsFault ? 'is running with a scenario applied' : 'is running';
    progress.say(`${lab.name} ${how}, and does not pass its checks. To see them, run \`lab check ${lab.name}\`.`);
  }
  return allPassed(checks);
}

function snapshotNamed(lab: Lab, name: string): Snapshot {
  const { snapshots } = lab.state;
  const snapshot = snapshots.find((known) => known.name === name);
  if (snapshot) return snapshot;
  const known =
    snapshots.length > 0 ? `It has ${listOf(snapshots.map((other) => `"${other.name}"`))}.` : 'It has none yet.';
  throw badInput(`${lab.name} has no snapshot named "${name}".`, known);
}
