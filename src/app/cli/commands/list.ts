import { readyMadeLab, readyMadeNames } from '../../../cluster/lab/find.js';
import { Lab } from '../../../cluster/lab/lab.js';
import { existingLabNames, inspectState } from '../../../cluster/lab/state.js';
import { asLabError } from '../../../util/errors.js';
import { printable, table } from '../../../util/text.js';
import type { Result } from '../result.js';

interface Entry {
  state: 'shipped' | 'running' | 'partly running' | 'halted' | 'unknown' | 'newer' | 'damaged';
  provider?: string;
  description: string;
}

export async function list(): Promise<Result> {
  const [existing, shipped] = await Promise.all([existingLabNames(), readyMadeNames()]);
  const labs = await Promise.all(
    [...new Set([...existing, ...shipped])].map(async (name) => ({
      name,
      shipped: shipped.includes(name),
      exists: existing.includes(name),
      ...(await (existing.includes(name) ? existingEntry(name) : shippedEntry(name))),
    })),
  );
  const rows = labs.map((lab) => [
    lab.name,
    lab.state,
    lab.provider ?? '',
    printable(lab.description).replace(/\s+/g, ' '),
  ]);
  return { json: { labs }, text: table([['LAB', 'STATE', 'PROVIDER', 'DESCRIPTION'], ...rows]) };
}

async function shippedEntry(name: string): Promise<Entry> {
  return { state: 'shipped', description: (await readyMadeLab(name)).spec.description };
}

/** A lab that cannot be read must not hide the others. */
async function existingEntry(name: string): Promise<Entry> {
  try {
    return await entryOf(await Lab.open(name));
  } catch (error) {
    const state = await inspectState(name).catch(() => undefined);
    const { message, advice } = asLabError(error);
    if (typeof state === 'string') return { state, description: message };
    // The lab is sound, but its provider cannot be asked.
    return { state: 'unknown', provider: state?.provider, description: [message, ...advice.slice(0, 1)].join(' ') };
  }
}

async function entryOf(lab: Lab): Promise<Entry> {
  const running = Object.values(await lab.status()).filter((state) => state === 'running').length;
  const state = running === 0 ? 'halted' : running < lab.plan.nodes.length ? 'partly running' : 'running';
  return { state, provider: lab.plan.provider, description: lab.plan.description };
}
