import { readyMadeLab, readyMadeNames } from '../../cluster/lab/find.js';
import { Lab, type NodeState } from '../../cluster/lab/lab.js';
import { existingLabNames, inspectState } from '../../cluster/lab/state.js';
import { asLabError } from '../../util/errors.js';
import type { Context } from './context.js';
import { type LabChoice, openLab } from './with-lab.js';

export interface LabSummary {
  state: 'shipped' | 'running' | 'partly running' | 'paused' | 'halted' | 'unknown' | 'newer' | 'damaged';
  provider?: string;
  description: string;
}

export async function labStatus(
  choice: LabChoice,
  context: Context,
): Promise<{ lab: Lab; states: Record<string, NodeState> }> {
  const lab = await openLab(choice, context);
  return { lab, states: await lab.status() };
}

/** The existing labs, and then the shipped labs. */
export async function listLabs(context: Context): Promise<(LabSummary & { name: string })[]> {
  const [existing, shipped] = await Promise.all([existingLabNames(), readyMadeNames()]);
  return Promise.all(
    [...new Set([...existing, ...shipped])].map(async (name) => ({
      name,
      shipped: shipped.includes(name),
      exists: existing.includes(name),
      ...(await (existing.includes(name) ? existingSummary(name, context) : shippedSummary(name))),
    })),
  );
}

async function shippedSummary(name: string): Promise<LabSummary> {
  return { state: 'shipped', description: (await readyMadeLab(name)).spec.description };
}

/** A lab that cannot be read must not hide the others. */
async function existingSummary(name: string, context: Context): Promise<LabSummary> {
  try {
    return await summaryOf(await Lab.open(name, context));
  } catch (error) {
    const state = await inspectState(name).catch(() => undefined);
    const { message, advice } = asLabError(error);
    if (typeof state === 'string') return { state, description: message };
    // The lab's state is valid, but its provider cannot be asked.
    return { state: 'unknown', provider: state?.provider, description: [message, ...advice.slice(0, 1)].join(' ') };
  }
}

async function summaryOf(lab: Lab): Promise<LabSummary> {
  const { provider, description } = lab.plan;
  return { state: overallState(Object.values(await lab.status())), provider, description };
}

function overallState(states: NodeState[]): LabSummary['state'] {
  if (states.includes('paused')) return 'paused';
  if (!states.includes('running')) return 'halted';
  return states.every((state) => state === 'running') ? 'running' : 'partly running';
}
