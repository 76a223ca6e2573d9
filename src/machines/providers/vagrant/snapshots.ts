import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { machineName } from '../../../config/render/vagrantfile.js';
import { remove, unlessMissing, writeAtomic } from '../../../util/files.js';
import { silentProgress } from '../../../util/progress.js';
import { allFinished } from '../../../util/wait.js';
import type { Machines, Provider } from '../provider.js';
import type { Hypervisor } from './hypervisor.js';

export function vagrantSnapshots(hypervisor: Hypervisor): Provider['snapshots'] {
  /** A deleted machine has no snapshots, and `up` creates it again. */
  async function onEach({ id }: Machines, work: (machine: string, node: string) => Promise<unknown>): Promise<void> {
    const made = Object.keys(await hypervisor.states(id));
    await allFinished(made.map((node) => work(machineName(id, node), node)));
  }

  return {
    async save(machines, id, isPaused) {
      if (isPaused) await writeAtomic(memoryMark(machines, id), hostSideOf(machines));
      await onEach(machines, (machine) => hypervisor.snapshot('save', machine, id));
    },
    async restore(machines, id) {
      const savedWith = await unlessMissing(readFile(memoryMark(machines, id), 'utf8'));
      if (!savedWith) return onEach(machines, (machine) => hypervisor.snapshot('restore', machine, id));
      const withoutMemory = async (machine: string, node: string): Promise<void> => {
        await hypervisor.powerOff(machines.id, node);
        await hypervisor.restoreDisk(machine, id, machines);
      };
      if (savedWith !== hostSideOf(machines)) return onEach(machines, withoutMemory);
      await hypervisor.prepareNetwork(machines, false, silentProgress);
      // Another version of the hypervisor, or another processor, may refuse the memory.
      await onEach(machines, (machine, node) =>
        hypervisor.restoreMemory(machine, id).catch(() => withoutMemory(machine, node)),
      );
    },
    async delete(machines, id) {
      await onEach(machines, (machine) => hypervisor.snapshot('delete', machine, id));
      await remove(memoryMark(machines, id));
    },
  };
}

/** Exists for a snapshot that has memory. */
function memoryMark({ dir }: Machines, id: string): string {
  return path.join(dir, `memory.${id}.json`);
}

/** A machine that continues from its memory keeps these settings. Only a boot can change them. */
function hostSideOf({ forwards, offline }: Machines): string {
  return JSON.stringify({ forwards, offline });
}
