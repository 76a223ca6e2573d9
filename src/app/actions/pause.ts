import { pauseNodes, resumeNodes } from '../../cluster/steps/pause.js';
import type { Context } from './context.js';
import { requireRunning } from './exercise.js';
import { type LabChoice, lockingLab } from './with-lab.js';

/** Stops the nodes' processors, and keeps their memory. Returns the lab's name. */
export function pause(choice: LabChoice, context: Context): Promise<string> {
  return lockingLab(choice, context, async (lab) => {
    await requireRunning(lab);
    await pauseNodes(lab);
    return lab.name;
  });
}

/** A node that was off stays off. Returns the lab's name. */
export function resume(choice: LabChoice, context: Context): Promise<string> {
  return lockingLab(choice, context, async (lab) => {
    await resumeNodes(lab, context.progress);
    await requireRunning(lab);
    return lab.name;
  });
}
