import type { CauseId, NamedCause } from './cause.js';
import * as list from './list.js';

/** The most common first. Findings with the same confidence keep this order. */
export const CAUSES: NamedCause[] = Object.entries(list)
  .map(([id, cause]) => ({ ...cause, id: id as CauseId }))
  .sort((a, b) => a.order - b.order);

export const CAUSE_IDS = CAUSES.map(({ id }) => id) as [CauseId, ...CauseId[]];
