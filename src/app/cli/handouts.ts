// The seats' handouts are in the teacher's own folder, where the teacher may edit them or add files.

import { mkdir, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { Lab } from '../../cluster/lab/lab.js';
import { HANDOUT_FILES, type Handout, handoutFolder, handoutOf } from '../../teaching/class/handout.js';
import { readSeating, type Seat, type Seating } from '../../teaching/class/seating.js';
import { namesIn, unlessMissing } from '../../util/files.js';
import { listOf } from '../../util/text.js';
import type { Handouts } from '../actions/seats.js';
import { consentFrom } from './consent.js';
import { belongsToUser, type OutputFile, writeOutputFiles, writingTo } from './output-files.js';

export function handoutsInFolder(args: { force?: boolean }): Handouts {
  return {
    // The stored seating is still the old one here, so it shows what lab wrote last time.
    async askToReplace(seating, seats) {
      const written = { ...((await readSeating()) ?? seating), handouts: seating.handouts };
      const edited: string[] = [];
      for (const seat of seats) {
        for (const output of await expectedFiles(written, seat))
          if (await belongsToUser(output)) edited.push(output.file);
      }
      if (edited.length > 0)
        await consentFrom(args, 'force')(`This replaces ${listOf(edited)}, which you made or edited.`);
    },
    // The teacher has already agreed. A copy of each edited file is kept.
    async write(seating, seat) {
      const handout = await handoutOf(await Lab.open(seat.lab), seating, seat);
      const folder = handoutFolder(seating, seat);
      await writingTo(folder, () => mkdir(folder, { recursive: true, mode: 0o700 }));
      await writeOutputFiles(filesOf(folder, handout), { force: true });
    },
    // Removes only what lab wrote.
    async remove(seating, seat) {
      for (const output of await expectedFiles(seating, seat)) {
        if (!(await belongsToUser(output))) await rm(output.file, { force: true });
      }
      const folder = handoutFolder(seating, seat);
      if ((await namesIn(folder)).length > 0) return folder;
      await unlessMissing(rmdir(folder));
      return undefined;
    },
  };
}

/** A seat that is missing or damaged has no handout to compare with. Its files are then recognized by their checksums. */
async function expectedFiles(seating: Seating, seat: Seat): Promise<OutputFile[]> {
  const handout = await Lab.open(seat.lab)
    .then((lab) => handoutOf(lab, seating, seat))
    .catch(() => undefined);
  return filesOf(handoutFolder(seating, seat), handout);
}

function filesOf(folder: string, handout: Handout | undefined): OutputFile[] {
  return HANDOUT_FILES.map((name) => ({ file: path.join(folder, name), content: handout?.[name] ?? '', mode: 0o600 }));
}
