// What every command says about nodes that are off or paused.
import { hostLacks } from '../../util/errors.js';
import { listOf } from '../../util/text.js';
import type { Lab, NodeState } from './lab.js';

/** Names the nodes that are off, and the command that starts them. Undefined if all nodes run. */
export function offNotice(lab: string, states: Record<string, NodeState>): string | undefined {
  const off = Object.keys(states).filter((node) => states[node] !== 'running');
  return off.length > 0 ? describe(lab, states, off).join(' ') : undefined;
}

export async function requireOn(lab: Lab, node: string): Promise<void> {
  const states = await lab.status();
  if (states[node] !== 'running') throw hostLacks(...describe(lab.name, states, [node]));
}

/** A paused node accepts a connection and never answers. */
export async function refusePaused(lab: Lab): Promise<void> {
  if ((await lab.pausedNodes()).length > 0) throw hostLacks(...pausedNotice(lab.name));
}

export function pausedNotice(lab: string): [fact: string, advice: string] {
  return [`${lab} is paused.`, `To continue, run \`lab resume ${lab}\`.`];
}

function describe(lab: string, states: Record<string, NodeState>, off: string[]): [fact: string, advice: string] {
  if (Object.values(states).includes('paused')) return pausedNotice(lab);
  const up = `\`lab up ${lab}\``;
  if (!Object.values(states).includes('running')) return [`${lab} is not running.`, `${up} starts it.`];
  if (off.length > 1) return [`${listOf(off)} are off.`, `${up} starts them.`];
  if (off.some((node) => states[node] === 'missing')) return [`The machine of ${off} is missing.`, `${up} creates it.`];
  return [`${off} is off.`, `\`lab node start ${off} --lab ${lab}\` starts it.`];
}
