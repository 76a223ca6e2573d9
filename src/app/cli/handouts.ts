// The seats' handouts lie in the teacher's own folder, where the teacher may edit them or add files.
import { mkdir, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { Lab } from '../../cluster/lab/lab.js';
import { HANDOUT_FILES, type Handout, handoutFolder, handoutOf } from '../../teaching/class/handout.js';
import { readSeating, type Seat, type Seating } from '../../teaching/class/seating.js';
import { namesIn, unlessMissing } from '../../util/files.js';
import { listOf } from '../../util/text.js';
import { consentFrom } from './consent.js';
import type { Arguments } from './options.js';
import { belongsToUser, type OutputFile, writeOutputFiles, writingTo } from './output-files.js';

/** Call it before the new seating is stored, because the stored one tells what lab wrote last time. */
export async function askToReplaceHandouts(seating: Seating, seats: Seat[], args: Arguments): Promise<void> {
  const written = { ...((await readSeating()) ?? seating), handouts: seating.handouts };
  const edited: string[] = [];
  for (const seat of seats) {
    for (const output of await expectedFiles(written, seat)) if (await belongsToUser(output)) edited.push(output.file);
  }
  if (edited.length > 0) await consentFrom(args, 'force')(`This replaces ${listOf(edited)}, which you made or edited.`);
}

/** Follows `askToReplaceHandouts`. A copy of each edited file is kept. */
export async function writeHandout(seating: Seating, seat: Seat): Promise<void> {
  const handout = await handoutOf(await Lab.open(seat.lab), seating, seat);
  const folder = handoutFolder(seating, seat);
  await writingTo(folder, () => mkdir(folder, { recursive: true, mode: 0o700 }));
  await writeOutputFiles(filesOf(folder, handout), { force: true });
}

/** Removes only what lab wrote. Returns the folder if the teacher's own files are left in it. */
export async function removeHandout(seating: Seating, seat: Seat): Promise<string | undefined> {
  for (const output of await expectedFiles(seating, seat)) {
    if (!(await belongsToUser(output))) await rm(output.file, { force: true });
  }
  const folder = handoutFolder(seating, seat);
  if ((await namesIn(folder)).length > 0) return folder;
  await unlessMissing(rmdir(folder));
  return undefined;
}

/** A seat that is missing or damaged has no handout to compare with. Its files are then known by their checksums. */
async function expectedFiles(seating: Seating, seat: Seat): Promise<OutputFile[]> {
  const handout = await Lab.open(seat.lab)
    .then((lab) => handoutOf(lab, seating, seat))
    .catch(() => undefined);
  return filesOf(handoutFolder(seating, seat), handout);
}

function filesOf(folder: string, handout: Handout | undefined): OutputFile[] {
  return HANDOUT_FILES.map((name) => ({ file: path.join(folder, name), content: handout?.[name] ?? '', mode: 0o600 }));
}
