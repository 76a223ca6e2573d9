import { existsSync } from 'node:fs';
import { codeOf, stepFailed } from '../../../../util/errors.js';
import { tryProgram } from '../../../../util/programs.js';
import { removeTree } from '../../../../util/remove.js';
import { waitUntil } from '../../../../util/wait.js';
import type { LabLocation } from '../../provider.js';
import { freeze, thaw } from '../freezer.js';
import { diskDir, findSupervisor, machinesDir, readStatus } from '../layout.js';
import { boot } from './boot.js';
import { removeCgroups } from './cgroups.js';
import { keepImages } from './image-store.js';
import { POWER_OFF, RUNC } from './machine.js';
import { pruneCache } from './prune.js';
import { deleteSnapshot, restoreSnapshot, saveSnapshot, withDisks } from './snapshots.js';

export const operations = {
  boot,
  keepImages,
  halt,
  haltNode,
  freeze,
  thaw,
  kill,
  destroy,
  remove,
  pruneCache,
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

async function haltNode(request: LabLocation & { node: string }): Promise<void> {
  const supervisor = await findSupervisor(request);
  if (supervisor === undefined) return;
  const inLab = ['nsenter', `--target=${supervisor}`, '--mount', '--pid', '--wd'];
  const isOff = async (): Promise<boolean> => !(await readStatus(request))?.running.includes(request.node);
  const stopsAfter = async (signal: string): Promise<boolean> => {
    await tryProgram([...inLab, ...RUNC, 'kill', request.node, signal]);
    return waitUntil(isOff, { seconds: GRACEFUL_HALT_SECONDS, everyMs: 20 });
  };
  if (!(await stopsAfter(POWER_OFF)) && !(await stopsAfter('KILL'))) throw stepFailed(`Cannot stop ${request.node}.`);
  // After its last node the supervisor exits. The next start must not find it or its ports.
  if ((await readStatus(request))?.running.length === 0) await kill(request);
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
  // With cgroup v1, not even SIGKILL ends a frozen process.
  await thaw(lab);
  const pid = await findSupervisor(lab);
  if (pid === undefined) return true;
  try {
    process.kill(pid, signal);
  } catch (error) {
    // It has just exited by itself.
    if (codeOf(error) !== 'ESRCH') throw error;
  }
  // Its entry in /proc disappears only after every process in its namespace has exited.
  return waitUntil(() => !existsSync(`/proc/${pid}`), { seconds, everyMs: 20 });
}
