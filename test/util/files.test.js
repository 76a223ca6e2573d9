import { closeSync, existsSync, lstatSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import test from 'ava';
import { remove, rename, writeAtomic } from '../../dist/util/files.js';
import { temporaryFolder } from '../helpers/command.js';
import { isWindows, unless } from '../helpers/host.js';

const windowsTest = unless(test, !isWindows && 'only Windows locks open files');
const UV_FS_O_EXLOCK = 0x1000_0000;

/** A new file that is held open for a moment, and shared with nobody, as a virus scanner does it. */
async function scannedFile() {
  const file = path.join(temporaryFolder(), 'scanned');
  await writeAtomic(file, 'old');
  const descriptor = openSync(file, UV_FS_O_EXLOCK);
  setTimeout(() => closeSync(descriptor), 500);
  return file;
}

windowsTest('a rename waits for a virus scanner', async (t) => {
  const file = await scannedFile();
  await rename(file, `${file}.new`);
  t.is(readFileSync(`${file}.new`, 'utf8'), 'old');
});

windowsTest('replacing a file waits for a virus scanner', async (t) => {
  const file = await scannedFile();
  await writeAtomic(file, 'new');
  t.is(readFileSync(file, 'utf8'), 'new');
});

windowsTest('a removal waits for a virus scanner', async (t) => {
  const folder = path.dirname(await scannedFile());
  await remove(folder);
  t.false(existsSync(folder));
});

test('a rename that cannot work keeps its error code', async (t) => {
  const folder = temporaryFolder();
  await t.throwsAsync(rename(path.join(folder, 'missing'), path.join(folder, 'new')), { code: 'ENOENT' });
});

test('of several writes to one file, the last one stays', async (t) => {
  const folder = temporaryFolder();
  const file = path.join(folder, 'file');
  await Promise.all([writeAtomic(file, Buffer.alloc(2 ** 23)), writeAtomic(file, 'last')]);
  t.is(readFileSync(file, 'utf8'), 'last');
  t.deepEqual(readdirSync(folder), ['file']);
});

unless(test, isWindows && 'Windows has no modes')('a write follows a link, and sets the mode', async (t) => {
  const [file, link] = ['file', 'link'].map((name) => path.join(temporaryFolder(), name));
  await writeAtomic(file, 'old');
  symlinkSync(file, link);
  await writeAtomic(link, 'new', 0o600);
  t.true(lstatSync(link).isSymbolicLink());
  t.is(readFileSync(file, 'utf8'), 'new');
  t.is(statSync(file).mode & 0o777, 0o600);
});
