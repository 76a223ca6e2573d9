import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { usingCache } from '../../artifacts/cache/users.js';
import { parseAddon } from '../../config/addons/addon.js';
import { storedAddonSchema } from '../../config/addons/schema.js';
import { locationOf } from '../../config/labfile/addons.js';
import { type LabFile, labFileOf } from '../../config/labfile/index.js';
import { LAB_NAME, storedSpecSchema } from '../../config/labfile/schema.js';
import { SOURCE_NAMES } from '../../config/plan/plan.js';
import { versionsSchema } from '../../config/plan/versions.js';
import { PROVIDER_NAMES } from '../../config/providers.js';
import { codeOf, hostLacks, type LabError } from '../../util/errors.js';
import { namesIn, sha256, writeJson } from '../../util/files.js';
import { parseJson } from '../../util/json.js';
import { commandHolding, withLock } from '../../util/lock.js';
import { homeDir } from '../../util/paths.js';
import type { Progress } from '../../util/progress.js';
import { inspectStored, parseStored, type StoredFormat } from '../../util/stored.js';
import { versionsOfFormat1 } from './migrate.js';

/** Raise it for each new key or value, also in `spec`. An older release would report those as damage. */
export const STATE_VERSION = 2;
export const STATE_FILE = 'state.json';
// They identify a lab that has lost its state.
const OWN_FILES = ['keys/host-cp1', 'machines/disks'];

const commonSchema = z.object({
  id: z.string().regex(/^[a-z0-9-]+$/),
  provider: z.enum(PROVIDER_NAMES),
  source: z.enum(SOURCE_NAMES),
  offline: z.boolean(),
  /** As it was when the lab was made, so that later defaults change nothing. */
  spec: storedSpecSchema,
  forwards: z.array(z.object({ node: z.string(), guest: z.number(), host: z.number() })),
  bundle: z.string().regex(/^\w+$/).optional(),
  snapshots: z.array(
    z.object({ name: z.string(), id: z.string(), taken: z.string(), addons: z.array(storedAddonSchema).optional() }),
  ),
});
const format1Schema = commonSchema.extend({ version: z.literal(1), kubernetes: z.string(), patience: z.number() });
const stateSchema = commonSchema.extend({
  version: z.literal(STATE_VERSION),
  versions: versionsSchema,
  timeoutScale: z.number(),
  /** The enabled add-ons. `spec.addons` is not used. */
  addons: z.array(storedAddonSchema).default([]),
  /** On the host's loopback address. A port without `guest` is the proxy to an add-on's addresses. */
  addonPorts: z
    .array(z.object({ addon: z.string(), name: z.string(), guest: z.number().optional(), host: z.number() }))
    .default([]),
  /** What the provider chose for this lab. Without it, the lab has the provider's default NAT network. */
  nat: z.object({ label: z.string(), range: z.string(), gateway: z.string(), resolver: z.string() }).optional(),
});

export type LabState = z.infer<typeof stateSchema>;

const STATE_FORMAT: StoredFormat<LabState> = { version: STATE_VERSION, schema: stateSchema, migrate: fromFormat1 };

export function labDir(name: string, ...parts: string[]): string {
  return homeDir('labs', name, ...parts);
}

/** Computed from the lab's folder, so that it is known even when the state is lost. */
export function labId(name: string): string {
  return `${name}-${sha256(labDir(name)).slice(0, 6)}`;
}

/** True for a damaged or newer lab too. False for a folder that lab did not make. */
export function labExists(name: string): boolean {
  return labExistsIn(homeDir(), name);
}

export function labExistsIn(home: string, name: string): boolean {
  const dir = path.join(home, 'labs', name);
  if (!LAB_NAME.test(name)) return false;
  if (OWN_FILES.some((file) => existsSync(path.join(dir, file)))) return true;
  try {
    const text = readFileSync(path.join(dir, STATE_FILE), 'utf8');
    const stored = parseJson(text);
    // Other programs have a state.json too, so a broken one counts only if the folder has nothing else.
    if (stored === undefined) return readdirSync(dir).length === 1;
    return (
      parseStored(text, STATE_FORMAT).status !== 'damaged' || ['version', 'spec'].every((key) => key in Object(stored))
    );
  } catch (error) {
    // `sudo lab` makes such a lab. Opening it gives the advice.
    return codeOf(error) === 'EACCES';
  }
}

export async function existingLabNames(): Promise<string[]> {
  return (await namesIn(homeDir('labs'))).filter(labExists);
}

/** An older format is migrated in memory. The next command that changes the lab stores it. */
export async function inspectState(name: string, home = homeDir()): Promise<LabState | 'newer' | 'damaged'> {
  const stored = await inspectStored(path.join(home, 'labs', name, STATE_FILE), STATE_FORMAT);
  return stored?.status === 'ok' ? stored.value : (stored?.status ?? 'damaged');
}

export async function readState(name: string, home = homeDir()): Promise<LabState> {
  const state = await inspectState(name, home);
  if (state === 'newer') throw newerLabError(name);
  if (state !== 'damaged') return state;
  throw hostLacks(
    `The state of the lab ${name} is damaged (${path.join(home, 'labs', name, STATE_FILE)}).`,
    `To remove the lab, run \`lab destroy ${name}\`.`,
  );
}

export function newerLabError(name: string): LabError {
  return hostLacks(`The lab ${name} was created by a newer release of lab.`, 'Update lab to use it or to destroy it.');
}

export function writeState(dir: string, state: LabState): Promise<void> {
  return writeJson(path.join(dir, STATE_FILE), state, 0o600);
}

export function storedLabFile(name: string, { spec, versions, addons }: LabState): LabFile {
  const entries = addons.map((addon) => ({ name: locationOf(addon), images: addon.overrides }));
  return labFileOf(name, { ...spec, kubernetes: versions.kubernetes, addons: entries }, addons.map(parseAddon));
}

/** Only one command at a time may change a lab. */
export function withLabLock<T>(name: string, progress: Progress, work: () => Promise<T>): Promise<T> {
  return withLock(
    homeDir('locks', name),
    (holder) => progress.say(`Waiting for ${holder}, which is using ${name}.`),
    () => usingCache(progress, work),
  );
}

/** The command that is changing the lab now, such as "up". */
export function commandUsingLab(name: string): Promise<string | undefined> {
  return commandHolding(homeDir('locks', name));
}

function fromFormat1(stored: unknown): LabState | undefined {
  const old = format1Schema.safeParse(stored).data;
  if (!old) return undefined;
  const { kubernetes, spec, patience, ...rest } = old;
  const versions = versionsOfFormat1(kubernetes, spec, old.source);
  return (
    versions && {
      ...rest,
      version: STATE_VERSION,
      timeoutScale: patience,
      spec: { ...spec, apiEndpoint: spec.apiEndpoint ?? 'cp1' },
      versions,
      addons: [],
      addonPorts: [],
    }
  );
}
