import { readdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import { hasDisk } from '../../../../dist/machines/providers/container/layout.js';
import { saveSnapshot, withDisks } from '../../../../dist/machines/providers/container/privileged/snapshots.js';
import { writeAtomic } from '../../../../dist/util/files.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { unless } from '../../../helpers/host.js';

const test = unless(ava, process.platform !== 'linux' && 'needs Linux');

// Restores a snapshot, and fails or is killed just before or after the rename of the given folder.
const RESTORE = `import fs from 'node:fs';
  const [module, dir, folder, mishap] = process.argv.slice(1);
  const { rename, renameSync } = fs;
  fs.rename = (from, to, done) => {
    if (!from.endsWith(folder)) return rename(from, to, done);
    if (mishap === 'fails at') return done(new Error('I/O error'));
    if (mishap === 'is killed after') renameSync(from, to);
    process.kill(process.pid, 'SIGKILL');
  };
  await (await import(module)).restoreSnapshot({ dir, snapshot: 'one' });`;
const MODULE = new URL('../../../../dist/machines/providers/container/privileged/snapshots.js', import.meta.url).href;

for (const [mishap, folder, expected] of [
  ['fails at', 'disks', 'present'],
  ['fails at', 'disks.draft', 'present'],
  ['is killed before', 'disks', 'present'],
  ['is killed before', 'disks.draft', 'present'],
  ['is killed after', 'disks.draft', 'saved'],
]) {
  test(`a restore that ${mishap} the rename of ${folder} leaves the ${expected} disks`, async (t) => {
    const place = { dir: temporaryFolder() };
    const inMachines = (file) => path.join(place.dir, 'machines', file);
    const note = inMachines('disks/cp1/upper/note');
    await writeAtomic(inMachines('disks/cp1/containerd/meta.db'), '');
    await writeAtomic(note, 'saved');
    await saveSnapshot({ ...place, snapshot: 'one' });
    await writeAtomic(note, 'present');

    const args = ['--input-type=module', '-e', RESTORE, MODULE, place.dir, folder, mishap];
    const { signal, stderr } = await execa(process.execPath, args, { reject: false });
    t.true(signal === 'SIGKILL' || stderr.includes('Error: I/O error'), stderr);
    t.true(hasDisk(place, 'cp1'));

    // Saves the wait for a killed process's lock to go stale.
    await rm(inMachines('disks.lock'), { recursive: true, force: true });
    await withDisks(place, async () => t.is(await readFile(note, 'utf8'), expected));
    t.false((await readdir(inMachines(''))).includes('disks.old'));
    t.is(await readFile(inMachines('snapshots/one/cp1/upper/note'), 'utf8'), 'saved');
  });
}
