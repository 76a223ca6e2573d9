import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeJson } from '../../../dist/util/files.js';

/** Gives the command a lab with cp1, w1, w2 and the snapshot `healthy`. It has no machines. Returns its folder. */
export async function storeLab(lab, name, sshPort) {
  const state = JSON.parse(await readFile(new URL('../../fixtures/state-1.json', import.meta.url)));
  for (const forward of state.forwards) if (forward.guest === 22) forward.host = sshPort ?? forward.host;
  const folder = path.join(lab.home, 'labs', name);
  await writeJson(path.join(folder, 'state.json'), state);
  return folder;
}
