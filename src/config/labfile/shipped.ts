import path from 'node:path';
import { namesIn } from '../../util/files.js';
import { packageFile } from '../../util/paths.js';
import { type LabFile, readLabFile } from './index.js';

export async function shippedLabNames(): Promise<string[]> {
  return (await namesIn(packageFile('labs'))).map((file) => path.parse(file).name);
}

export async function readShippedLab(name: string): Promise<LabFile> {
  return { ...(await readLabFile(packageFile('labs', `${name}.yaml`))), label: name };
}
