import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ensurePart } from '../cache/part.js';
import type { LabFile } from '../labfile/index.js';
import type { Plan } from '../plan/plan.js';
import { renderTemplate } from '../render/template.js';
import { badInput, hostLacks } from '../support/errors.js';
import { freeBytes, namesIn, unlessMissing } from '../support/files.js';
import type { Architecture } from '../support/platform.js';
import type { Progress } from '../support/progress.js';
import { formatBytes, listOf } from '../support/text.js';
import { inLanes } from '../support/wait.js';
import { bytesOf } from './import.js';
import { KIT_VERSION, type Kit, type KitPart, MANIFEST, type Manifest } from './manifest.js';
import { type Need, needsOf } from './needs.js';
import { ownLabsPart } from './own-labs.js';
import { DATA, PIECE_BYTES, storeInKit } from './pieces.js';
import { copyProgram, PROGRAM } from './program.js';

export const PAGE = 'START-HERE.html';
export const INSTALLERS = 'installers';

const DOWNLOADS_AT_ONCE = 3;

export interface KitOrder {
  dir: string;
  labs: LabFile[];
  /** Of each lab for each provider, all with one source. */
  plans: [Plan, ...Plan[]];
  architectures: Architecture[];
  offline: boolean;
  pieceBytes?: number;
}

/** All is fetched into the cache first, and the list is written last, so that half a kit is never taken for one. */
export async function createKit(order: KitOrder, progress: Progress): Promise<Kit> {
  const { dir, labs, plans, architectures, offline, pieceBytes = PIECE_BYTES } = order;
  await requireRoom(dir);
  const needs = await needsOf(plans, architectures, offline);
  const everyone = new Set([...needs.values()].flatMap(({ neededBy }) => [...neededBy]));
  if (everyone.size === 0) throw badInput(`These labs cannot run on ${listOf(architectures)} with these providers.`);
  const ownLabs = await ownLabsPart(labs);
  if (ownLabs) needs.set(ownLabs.key, { part: ownLabs, neededBy: everyone });

  const filled = await inLanes(DOWNLOADS_AT_ONCE, [...needs], ([key, need]) => fill(key, need, progress));
  const manifest: Manifest = {
    version: KIT_VERSION,
    source: plans[0].source,
    labs: labs.map(({ name }) => name),
    providers: [...new Set(plans.map(({ provider }) => provider))],
    architectures,
    pieceBytes,
    ownLabs: ownLabs?.key,
    parts: filled.map(({ part }) => part),
  };
  const kit = { ...manifest, dir };

  await mkdir(path.join(dir, INSTALLERS), { recursive: true });
  await writeFile(path.join(dir, PAGE), pageOf(kit, everyone));
  for (const earlier of [MANIFEST, DATA]) await rm(path.join(dir, earlier), { recursive: true, force: true });
  const [needed, free] = [bytesOf(kit.parts), await freeBytes(dir)];
  if (needed > free) {
    throw hostLacks(
      `The kit takes ${formatBytes(needed)}, and ${dir} has ${formatBytes(free)} free.`,
      'Use a larger stick, or fewer labs, providers or architectures. What was downloaded stays in the cache.',
    );
  }
  await progress.step(`Write ${formatBytes(needed)} to ${dir}`, async (note) => {
    const originals = filled.flatMap(({ part, folder }) => part.files.map((file) => ({ file, folder })));
    for (const { file, folder } of new Map(originals.map((one) => [one.file.sha256, one])).values()) {
      note(file.path);
      await storeInKit(kit, file, path.join(folder, file.path));
    }
    await copyProgram(dir);
    await writeFile(path.join(dir, MANIFEST), JSON.stringify(manifest, undefined, 2), { flush: true });
  });
  return kit;
}

/** A kit is replaced, with its installers kept. Anything else under one of its names is somebody's own. */
async function requireRoom(dir: string): Promise<void> {
  if ((await unlessMissing(stat(dir)))?.isDirectory() === false)
    throw badInput(`${dir} is a file, and a kit is a folder.`);
  const present = await namesIn(dir);
  const inTheWay = present.filter((name) => [DATA, PROGRAM, MANIFEST].includes(name.toLowerCase()));
  if (inTheWay.length === 0 || present.includes(PAGE)) return;
  throw badInput(
    `${dir} has ${listOf(inTheWay)}, which a kit would replace.`,
    'Name a new or empty folder with --out.',
  );
}

async function fill(
  key: string,
  { part, neededBy }: Need,
  progress: Progress,
): Promise<{ part: KitPart; folder: string }> {
  const { folder, files } = await ensurePart(part, progress);
  // By their place, since a teacher's Windows has no modes to go by.
  const listed = files.map(({ path: file, size, sha256 }) => ({
    path: file,
    size,
    sha256,
    isProgram: /^(bin|cni|host)\//.test(file),
  }));
  return { folder, part: { key, neededBy: [...neededBy], files: listed } };
}

function pageOf({ labs, providers, parts }: Kit, computers: Set<string>): string {
  const largest = Math.max(
    ...[...computers].map((kind) => bytesOf(parts.filter(({ neededBy }) => neededBy.includes(kind)))),
  );
  const isFor = (kind: string): boolean => computers.has(kind);
  return renderTemplate('pages/kit.html', {
    labs,
    size: formatBytes(largest),
    windows: isFor('win32-amd64'),
    intelMac: isFor('darwin-amd64'),
    armMac: isFor('darwin-arm64'),
    linux: isFor('linux-amd64') || isFor('linux-arm64'),
    ...Object.fromEntries(
      ['virtualbox', 'libvirt', 'container'].map((name) => [name, providers.some((one) => one === name)]),
    ),
  });
}
