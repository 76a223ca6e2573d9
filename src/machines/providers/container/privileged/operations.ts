import { existsSync } from 'node:fs';
import { stepFailed } from '../../../../util/errors.js';
import { removeTree } from '../../../../util/remove.js';
import { waitUntil } from '../../../../util/wait.js';
import type { LabLocation } from '../../provider.js';
import { diskDir, findSupervisor, machinesDir } from '../layout.js';
import { boot } from './boot.js';
import { removeCgroups } from './cgroups.js';
import { keepImages } from './image-store.js';
import { deleteSnapshot, restoreSnapshot, saveSnapshot, withDisks } from './snapshots.js';

export const operations = {
  boot,
  keepImages,
  halt,
  kill,
  destroy,
  remove,
  saveSnapshot,
  restoreSnapshot,
  deleteSnapshot,
};

export type Operations = typeof operations;

const ORDERLY_HALT_SECONDS = 45;

async function halt(place: LabLocation): Promise<void> {
  await signalAndWait(place, 'SIGTERM', ORDERLY_HALT_SECONDS);
  await kill(place);
}

async function destroy(place: LabLocation): Promise<void> {
  await kill(place);
  await removeTree(machinesDir(place));
}

function remove(request: LabLocation & { nodes: string[] }): Promise<void> {
  return withDisks(request, async () => {
    for (const node of request.nodes) await removeTree(diskDir(request, node));
  });
}

/** The supervisor is process 1 of the lab's namespaces: with it go all processes, mounts and networks. */
async function kill(place: LabLocation): Promise<void> {
  if (!(await signalAndWait(place, 'SIGKILL', 60))) throw stepFailed("The lab's processes do not end.");
  await removeCgroups(place.id);
}

async function signalAndWait(place: LabLocation, signal: NodeJS.Signals, seconds: number): Promise<boolean> {
  const pid = await findSupervisor(place);
  if (pid === undefined) return true;
  process.kill(pid, signal);
  // Its entry goes only when every process of its namespace has.
  return waitUntil(() => !existsSync(`/proc/${pid}`), { seconds, everyMs: 20 });
}
