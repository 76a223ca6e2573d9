// Incus boots the same files as the other providers. Each is uploaded once, and a cluster copies it to its members.
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ensureRootImage } from '../../../artifacts/bundle/root-image.js';
import { hashFile, remove, sha256, writeAtomic } from '../../../util/files.js';
import { withLock } from '../../../util/lock.js';
import { homeDir } from '../../../util/paths.js';
import type { Progress } from '../../../util/progress.js';
import type { Machines } from '../provider.js';
import { thisHost } from '../vm/host.js';
import { cachedImage, imageRequest } from '../vm/image.js';
import { qcow2SizeGiB } from '../vm/qcow2.js';
import { incus, query } from './client.js';
import { INIT_FILE, INIT_KEY } from './definitions.js';
import type { Server } from './server.js';

const INIT_TEMPLATE = `{{ config_get("${INIT_KEY}", "") }}\n`;

/** Returns the alias of the image for the gateway and for container nodes. */
export async function containerImage({ plan, offline }: Machines, server: Server, progress: Progress): Promise<string> {
  const { archive } = await ensureRootImage(plan.source, offline, progress);
  // Only at the first start. Later, Incus would write to a path that a student controls.
  const templates = { [INIT_FILE]: { when: ['create'], template: 'init', mode: '600' } };
  return ensureImage(server, archive, { properties: { description: 'lab: containers' }, templates }, progress);
}

export async function vmImage({ plan, offline }: Machines, server: Server, progress: Progress): Promise<string> {
  const request = imageRequest(thisHost, plan, offline, progress);
  const disk = await cachedImage(request);
  await qcow2SizeGiB(disk, plan.provider);
  return ensureImage(server, disk, { properties: { description: `lab: ${request.name}` } }, progress);
}

async function ensureImage(server: Server, file: string, metadata: object, progress: Progress): Promise<string> {
  const alias = `lab-${sha256(JSON.stringify([await hashFile(file), metadata, INIT_TEMPLATE])).slice(0, 16)}`;
  const onWait = (holder: string): void => progress.log(`Waiting for ${holder}, which may be uploading an image.`);
  await withLock(homeDir('locks', `.${alias}`), onWait, async () => {
    const aliases = await query<{ name: string }[]>(server.remote, '/images/aliases?recursion=1&project=default');
    if (aliases.some(({ name }) => name === alias)) return;
    await progress.step(`Upload the system image to ${server.remote}`, () => upload(server, file, metadata, alias));
  });
  return alias;
}

async function upload({ remote, environment }: Server, file: string, metadata: object, alias: string): Promise<void> {
  const { create } = await import('tar');
  const cwd = await mkdtemp(path.join(tmpdir(), 'lab-image-'));
  try {
    // The time makes each upload a new image, so one that was interrupted before it got its alias is not in the way.
    const stamp = { architecture: environment.kernel_architecture, creation_date: Math.round(Date.now() / 1000) };
    await writeAtomic(path.join(cwd, 'metadata.yaml'), JSON.stringify({ ...stamp, ...metadata }));
    await writeAtomic(path.join(cwd, 'templates', 'init'), INIT_TEMPLATE);
    const archive = path.join(cwd, 'metadata.tar');
    await create({ cwd, file: archive, portable: true }, ['metadata.yaml', 'templates']);
    await incus(['--project', 'default', 'image', 'import', archive, file, `${remote}:`, '--alias', alias]);
  } finally {
    await remove(cwd);
  }
}
