import { cp, lstat, mkdir, readdir, readFile, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import ava from 'ava';
import { examineFolder } from '../../../dist/artifacts/kit/folder.js';
import { readKit } from '../../../dist/artifacts/kit/manifest.js';
import { readFromKit, storeInKit } from '../../../dist/artifacts/kit/pieces.js';
import { writeKit } from '../../../dist/artifacts/kit/write.js';
import { sha256 } from '../../../dist/util/files.js';
import { hostArchitecture } from '../../../dist/util/platform.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { labCommand, temporaryFolder } from '../../helpers/command.js';
import { toyUpstream } from '../../helpers/toy-upstream.js';

const test = ava.serial;
const stick = path.join(temporaryFolder(), 'stick');
const ownKind = `${process.platform}-${hostArchitecture()}`;
const listing = async (folder) => (await readdir(folder, { recursive: true })).sort();
const manifestOf = async (kit) => JSON.parse(await readFile(path.join(kit, 'kit.json'), 'utf8'));

/** A computer with an empty cache and no way to upstream, which runs lab from the stick. */
function student(kit = stick) {
  const cache = temporaryFolder();
  const lab = labCommand({ LAB_CACHE: cache, LAB_OFFLINE: '1' });
  return Object.assign(lab, { cache, command: [process.execPath, path.join(kit, 'lab/bin/lab.cjs')] });
}

async function copyOfStick() {
  const copy = path.join(temporaryFolder(), 'copy');
  await cp(stick, copy, { recursive: true, filter: (file) => file !== path.join(stick, 'lab') });
  const manifest = await manifestOf(copy);
  const last = manifest.parts.findLast(({ neededBy }) => neededBy.includes(ownKind));
  const save = () => writeFile(path.join(copy, 'kit.json'), JSON.stringify(manifest));
  return { copy, manifest, last, save, piece: path.join(copy, 'data', `${last.files.at(-1).sha256}.0`) };
}

test('a kit holds what each kind of laptop needs', async (t) => {
  const upstream = await toyUpstream(t);
  const lab = labCommand({ LAB_CACHE: temporaryFolder(), LAB_OFFLINE: '1', LAB_MIRRORS: `*=${upstream.url}` });
  await writeFile(path.join(lab.folder, 'mine.yaml'), 'cni: vxlan\nworkers: 1\nmanifests: [app.yaml]\n');
  await writeFile(path.join(lab.folder, 'app.yaml'), 'kind: Namespace\n');
  const made = await lab.json([
    'bundle',
    'create',
    'flannel-3node',
    'mine.yaml',
    '--arch',
    'amd64,arm64',
    '--out',
    stick,
  ]);
  t.like(
    made,
    { exitCode: 0, source: 'upstream', labs: ['flannel-3node', 'mine'], providers: ['virtualbox'] },
    made.stderr,
  );
  t.deepEqual(made.computers.sort(), ['darwin-amd64', 'darwin-arm64', 'linux-amd64', 'win32-amd64']);

  const { parts } = await manifestOf(stick);
  const neededBy = (pattern) => parts.filter(({ key }) => pattern.test(key)).flatMap((part) => part.neededBy);
  t.deepEqual(neededBy(/kubectl.exe/), ['win32-amd64']);
  t.deepEqual(neededBy(/^disk-lab-ubuntu.*arm64/), ['darwin-arm64']);
  const [image] = parts.find(({ key }) => /^image-flannel-.*arm64/.test(key)).files;
  t.regex(await readFile(path.join(stick, 'data', `${image.sha256}.0`), 'latin1'), /a layer for arm64/);
  t.regex(
    await readFile(path.join(stick, 'START-HERE.html'), 'utf8'),
    /Node\.js[\s\S]*VirtualBox[\s\S]*Vagrant[\s\S]*Apple Silicon/,
  );
});

test('every name in it suits FAT32, and none is a link', async (t) => {
  const names = await listing(stick);
  t.deepEqual(
    names.filter((name) => /[<>:"|?*]/.test(name)),
    [],
  );
  t.is(new Set(names.map((name) => name.toLowerCase())).size, names.length);
  for (const name of names) t.false((await lstat(path.join(stick, name))).isSymbolicLink());
});

test("lab runs from the stick, and after an import has every file for the kit's labs", async (t) => {
  const lab = student();
  const sourceCheck = async (name) =>
    (await lab.json(['doctor', name, '--source', 'upstream', '--provider', 'virtualbox'])).checks.find(
      ({ id }) => id === 'source',
    );
  t.like(await sourceCheck('flannel-3node'), { id: 'source', status: 'fail' });
  t.like(await lab.json(['bundle', 'import', stick]), { exitCode: 0, ok: true });
  t.like(await sourceCheck('flannel-3node'), { status: 'pass' });
  t.like(await sourceCheck('mine'), { status: 'pass' });
  t.like(await lab.json(['plan', 'mine', '--source', stick]), {
    exitCode: 0,
    nodes: [{ name: 'cp1' }, { name: 'w1' }],
  });
  const keys = await readdir(path.join(lab.cache, 'parts'));
  t.deepEqual(
    keys.filter((key) => /a[mr][dm]64/.test(key) && !key.includes(hostArchitecture())),
    [],
  );
});

for (const [what, damage, message] of [
  ['a truncated file', ({ piece }) => truncate(piece, 3), /has 3 bytes instead of/],
  ['a file that is missing', ({ piece }) => rm(piece), /is missing/],
  ['a changed byte', ({ piece }) => writeFile(piece, '\0', { flag: 'r+' }), /wrong checksum/],
  ['a link in the place of a file', ({ piece }) => rm(piece).then(() => symlink('../kit.json', piece)), /is missing/],
  ['a truncated manifest', ({ copy }) => truncate(path.join(copy, 'kit.json'), 500), /kit.json is incomplete/],
  ['a later format', ({ manifest, save }) => save(Object.assign(manifest, { version: 2 })), /newer release/],
  ...['..', '../out', 'a.draft'].map((key) => [
    `the key ${key}`,
    ({ last, save }) => save(Object.assign(last, { key })),
    /key` in kit.json is not allowed/,
  ]),
  ...['../../../out', '/out', 'a\\..\\..\\out', 'C:out', 'part.json', 'bin/nul'].map((file) => [
    `the path ${file}`,
    ({ last, save }) => save(Object.assign(last.files[0], { path: file })),
    /path` in kit.json is not allowed/,
  ]),
]) {
  test(`a kit with ${what} is refused, and the cache stays as it was`, async (t) => {
    const [lab, kit] = [student(), await copyOfStick()];
    await damage(kit);
    const { exitCode, stderr } = await lab(['bundle', 'import', kit.copy]);
    t.regex(stderr, message);
    t.is(exitCode, 2);
    t.deepEqual(await listing(lab.cache), []);
  });
}

test('`verify`, `--source` and a second import find damage too', async (t) => {
  const [lab, { copy, piece }] = [student(), await copyOfStick()];
  t.is((await lab(['bundle', 'verify', copy])).exitCode, 0);
  await writeFile(piece, '\0', { flag: 'r+' });
  t.is((await lab(['bundle', 'verify', copy])).exitCode, 2);
  t.like(await lab.json(['up', '--source', copy]), { exitCode: 2, ok: false, checks: [] });
  await lab(['bundle', 'import', stick]);
  t.regex((await lab(['bundle', 'import', copy])).stderr, /wrong checksum/);
});

test('a folder that is not a kit is not overwritten', async (t) => {
  const lab = student();
  await lab(['bundle', 'import', stick]);
  await mkdir(path.join(lab.folder, 'data'));
  t.regex((await lab(['bundle', 'create', '--out', '.'])).stderr, /has data, which a kit would replace/);
  t.deepEqual(await listing(lab.folder), ['data']);
});

/** A teacher who has written a small kit, and writes another to the same folder. */
async function teacherWithKit(t) {
  const upstream = await toyUpstream(t);
  const lab = labCommand({ LAB_CACHE: temporaryFolder(), LAB_OFFLINE: '1', LAB_MIRRORS: `*=${upstream.url}` });
  const create = (...args) => lab(['bundle', 'create', ...args, '--out', 'kit']);
  t.is((await create('flannel-3node')).exitCode, 0);
  const inKit = (...names) => path.join(lab.folder, 'kit', ...names);
  return { create, inKit, verify: () => lab.json(['bundle', 'verify', 'kit']) };
}

test("a new kit replaces the old one, repairs it, and keeps the user's other files", async (t) => {
  const { create, inKit, verify } = await teacherWithKit(t);
  const before = await listing(inKit('data'));
  for (const name of before.slice(0, 8)) await writeFile(inKit('data', name), '\0', { flag: 'r+' });
  for (const folder of ['data', 'installers']) await writeFile(inKit(folder, 'mine'), 'mine');
  await writeFile(inKit('lab', '.DS_Store'), '');
  t.is((await create('vxlan-3node')).exitCode, 0);
  t.like(await verify(), { exitCode: 0, labs: ['vxlan-3node'] });
  t.true((await listing(inKit('data'))).length < before.length);
  for (const folder of ['data', 'installers']) t.is(await readFile(inKit(folder, 'mine'), 'utf8'), 'mine');
  t.deepEqual((await readdir(inKit())).sort(), ['START-HERE.html', 'data', 'installers', 'kit.json', 'lab']);
});

test('what was edited in a kit is replaced only with --force, and a copy is kept', async (t) => {
  const { create, inKit, verify } = await teacherWithKit(t);
  await writeFile(inKit('START-HERE.html'), 'Room 12');
  await writeFile(inKit('lab/labs/mine.yaml'), 'workers: 1');
  const refused = await create('vxlan-3node');
  t.regex(refused.stderr, /replaces START-HERE.html and lab in kit, which you edited.*--force/s);
  t.like(await verify(), { labs: ['flannel-3node'] });
  t.is((await create('vxlan-3node', '--force')).exitCode, 0);
  t.is(await readFile(inKit('START-HERE.old.html'), 'utf8'), 'Room 12');
  t.is(await readFile(inKit('lab.old/labs/mine.yaml'), 'utf8'), 'workers: 1');
});

test('a kit with no record of what lab wrote is replaced without a question, and a copy is kept', async (t) => {
  const { create, inKit } = await teacherWithKit(t);
  await writeFile(inKit('kit.json'), JSON.stringify({ ...(await manifestOf(inKit())), written: undefined }));
  await writeFile(inKit('START-HERE.html'), 'Room 12');
  t.is((await create('vxlan-3node')).exitCode, 0);
  t.is(await readFile(inKit('START-HERE.old.html'), 'utf8'), 'Room 12');
});

test('the old kit stays complete when the new one does not fit, or fails part-way', async (t) => {
  const [dir, { dir: _, ...manifest }] = [temporaryFolder(), await readKit(stick)];
  await cp(stick, dir, { recursive: true });
  const before = [await listing(dir), await manifestOf(dir)];
  const write = (size) => {
    const original = { file: { path: 'disk', size, sha256: sha256('new') }, from: path.join(dir, 'unreadable') };
    return writeKit({ ...manifest, labs: ['new'], dir }, [original], 'page', silentProgress);
  };
  await t.throwsAsync(write(2 ** 52), { message: /^The kit needs .* more/ });
  await t.throwsAsync(write(3), { message: /^Cannot write the kit/ });
  t.deepEqual([await listing(dir), await manifestOf(dir)], before);
});

test("a page of the same name does not make somebody's folder a kit", async (t) => {
  const dir = temporaryFolder();
  await mkdir(path.join(dir, 'data'));
  for (const name of ['START-HERE.html', 'data/grades.csv']) await writeFile(path.join(dir, name), 'mine');
  await t.throwsAsync(examineFolder(dir), { message: /has START-HERE.html and data, which a kit would replace/ });
});

test('a large file is stored in pieces, and is read back complete', async (t) => {
  const kit = { dir: temporaryFolder(), pieceBytes: 4 };
  const [original, content] = [path.join(kit.dir, 'original'), '0123456789'];
  const file = { path: 'disk', size: content.length, sha256: sha256(content) };
  await writeFile(original, content);
  await storeInKit(kit, file, original);
  const pieces = await listing(path.join(kit.dir, 'data'));
  t.deepEqual(await Promise.all(pieces.map((name) => readFile(path.join(kit.dir, 'data', name), 'utf8'))), [
    '0123',
    '4567',
    '89',
  ]);
  t.is(String(await buffer(readFromKit(kit, file))), content);
});
