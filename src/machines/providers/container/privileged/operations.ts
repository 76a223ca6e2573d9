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

const GRACEFUL_HALT_SECONDS = 45;

async function halt(lab: LabLocation): Promise<void> {
  await signalAndWait(lab, 'SIGTERM', GRACEFUL_HALT_SECONDS);
  await kill(lab);
}

async function destroy(lab: LabLocation): Promise<void> {
  await kill(lab);
  await removeTree(machinesDir(lab));
}

function remove(request: LabLocation & { nodes: string[] }): Promise<void> {
  return withDisks(request, async () => {
    for (const node of request.nodes) await removeTree(diskDir(request, node));
  });
}

/** The supervisor is process 1 of the lab's namespaces: killing it removes all processes, mounts and networks. */
async function kill(lab: LabLocation): Promise<void> {
  if (!(await signalAndWait(lab, 'SIGKILL', 60))) throw stepFailed("Cannot stop the lab's processes.");
  await removeCgroups(lab.id);
}

async function signalAndWait(lab: LabLocation, signal: NodeJS.Signals, seconds: number): Promise<boolean> {
  const pid = await findSupervisor(lab);
  if (pid === undefined) return true;
  process.kill(pid, signal);
  // Its entry in /proc disappears only after every process in its namespace has exited.
  return waitUntil(() => !existsSync(`/proc/${pid}`), { seconds, everyMs: 20 });
}
