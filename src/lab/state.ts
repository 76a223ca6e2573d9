import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { type LabFile, labFileOf } from '../labfile/index.js';
import { LAB_NAME, labSchema } from '../labfile/schema.js';
import { PROVIDER_NAMES, SOURCE_NAMES } from '../plan/plan.js';
import { hostLacks } from '../support/errors.js';
import { namesIn, readJson, sha256, writeJson } from '../support/files.js';
import { withLock } from '../support/lock.js';
import { homeDir } from '../support/paths.js';
import type { Progress } from '../support/progress.js';

const STATE_VERSION = 1;

const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  id: z.string().regex(/^[a-z0-9-]+$/),
  provider: z.enum(PROVIDER_NAMES),
  source: z.enum(SOURCE_NAMES),
  offline: z.boolean(),
  /** As it was when the lab was made, so that later defaults change nothing. */
  spec: labSchema,
  kubernetes: z.string(),
  forwards: z.array(z.object({ node: z.string(), guest: z.number(), host: z.number() })),
  bundle: z.string().regex(/^\w+$/).optional(),
  patience: z.number(),
  snapshots: z.array(z.object({ name: z.string(), id: z.string(), taken: z.string() })),
});

export type LabState = z.infer<typeof stateSchema>;

export function labDir(name: string, ...parts: string[]): string {
  return homeDir('labs', name, ...parts);
}

/** Follows from the lab's folder, so that it is known even when the state is lost. */
export function labId(name: string): string {
  return `${name}-${sha256(labDir(name)).slice(0, 6)}`;
}

export function labExists(name: string): boolean {
  return LAB_NAME.test(name) && existsSync(labDir(name));
}

export async function existingLabNames(): Promise<string[]> {
  return (await namesIn(homeDir('labs'))).filter((name) => LAB_NAME.test(name));
}

export async function readState(name: string): Promise<LabState> {
  const file = labDir(name, 'state.json');
  const stored = await readJson(file);
  const state = stateSchema.safeParse(stored).data;
  if (state) return state;
  if (Number((stored as { version?: unknown } | undefined)?.version) > STATE_VERSION) {
    throw hostLacks(`The lab ${name} was made by a newer release of lab.`, 'Update lab to use it.');
  }
  throw hostLacks(
    `The state of the lab ${name} is damaged (${file}).`,
    `\`lab destroy ${name}\` removes the lab all the same.`,
  );
}

export function writeState(dir: string, state: LabState): Promise<void> {
  return writeJson(path.join(dir, 'state.json'), state, 0o600);
}

export function storedLabFile(name: string, { spec, kubernetes }: LabState): LabFile {
  return labFileOf(name, { ...spec, kubernetes });
}

/** Commands that change a lab take turns. */
export function withLabLock<T>(name: string, progress: Progress, work: () => Promise<T>): Promise<T> {
  return withLock(
    homeDir('locks', name),
    (holder) => progress.say(`Waiting for ${holder}, which is using ${name}.`),
    work,
  );
}
