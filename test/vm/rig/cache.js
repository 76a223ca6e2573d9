import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';

const rigCache = process.env.LAB_RIG_CACHE ?? envPaths('kube-netlab-rig', { suffix: '' }).cache;

/** The folder that `build` fills. It is built once, and again whenever the file `recipe` changes. */
export async function cached(name, recipe, build) {
  const version = createHash('sha256')
    .update(await readFile(recipe))
    .digest('hex');
  const folder = join(rigCache, `${name}-${version.slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  console.error(`Building ${folder}. This takes a few minutes, once.`);
  const partial = `${folder}.partial`;
  await rm(partial, { recursive: true, force: true });
  await mkdir(partial, { recursive: true });
  await build(partial);
  await rename(partial, folder);
  return folder;
}
