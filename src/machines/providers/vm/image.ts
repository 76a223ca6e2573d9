import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { boxFilePart, fetchBoxFile, IMAGE_FILE, importedBoxFile } from '../../../artifacts/boxes/file.js';
import { ensurePart } from '../../../artifacts/cache/part.js';
import { hostProbe, unreachableError } from '../../../artifacts/cache/probe.js';
import { type BoxFile, boxOf, fileNameOf } from '../../../config/boxes.js';
import { isUrl } from '../../../config/labfile/index.js';
import type { Plan } from '../../../config/plan/plan.js';
import type { LabError } from '../../../util/errors.js';
import type { Architecture } from '../../../util/platform.js';
import type { Note, Progress } from '../../../util/progress.js';
import { formatBytes } from '../../../util/text.js';
import type { Provider } from '../provider.js';
import type { HostSystem } from './host.js';

/** The vendor's file that a lab's VMs are made from. */
export interface ImageRequest {
  /** The name of its box. */
  name: string;
  file: BoxFile;
  arch: Architecture;
  offline: boolean;
  progress: Progress;
}

export function imageRequest(host: HostSystem, plan: Plan, offline: boolean, progress: Progress): ImageRequest {
  const { name, file } = boxOf(plan, host.arch());
  if (!file) throw new Error(`the plan allowed the box ${name}, which has no file`);
  return { name, file, arch: host.arch(), offline, progress };
}

/** For a provider that boots the vendor's file as it is. */
export function imageChecker(host: HostSystem): Provider['checkImage'] {
  return async (plan, offline, progress) => {
    const problem = await downloadProblem(imageRequest(host, plan, offline, progress));
    if (problem) throw problem;
  };
}

/** Why the file is not available, if it is neither on the host nor reachable. Downloads nothing. */
export async function downloadProblem({
  name,
  file,
  arch,
  offline,
  progress,
}: ImageRequest): Promise<LabError | undefined> {
  if (!isUrl(file.location) || (await importedBoxFile(name, file, arch))) return undefined;
  const url = 'listUrl' in file.checksum ? file.checksum.listUrl : file.location;
  const problems = await hostProbe(offline, progress)([url]);
  return problems.length > 0 ? unreachableError(problems) : undefined;
}

/** Copies the file from the cache, or downloads it. `storedPerByte` is the disk space that each byte takes in the end. */
export async function obtainImage(request: ImageRequest, to: string, storedPerByte: number, note: Note): Promise<void> {
  const { name, file, arch, offline, progress } = request;
  const imported = await importedBoxFile(name, file, arch);
  if (imported) return copyFile(imported, to);
  const announce = (bytes?: number): void => progress.say(downloadNotice(file, bytes, storedPerByte));
  await fetchBoxFile(file, { to, note, offline, announce });
}

/** The path of the file in the cache, for a provider that uses it unchanged. */
export async function cachedImage({ name, file, arch, offline, progress }: ImageRequest): Promise<string> {
  const announce = (bytes?: number): void => progress.say(downloadNotice(file, bytes, 1));
  const { folder } = await ensurePart(boxFilePart(name, file, arch, offline, announce), progress);
  return path.join(folder, IMAGE_FILE);
}

function downloadNotice(file: BoxFile, bytes: number | undefined, storedPerByte: number): string {
  const start = `Downloading ${fileNameOf(file)}, once for all labs`;
  if (!bytes) return `${start}. The server does not report its size.`;
  return `${start}: ${formatBytes(bytes)}, which will take about ${formatBytes(bytes * storedPerByte)} on disk.`;
}
