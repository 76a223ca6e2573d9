import { link, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { execa } from 'execa';
import {
  addUnpackedImages,
  ensureBundleDisk,
  hasUnpackedImages,
  nameOnDisk,
} from '../../../dist/artifacts/bundle/disk.js';
import { sha256 } from '../../../dist/util/files.js';
import { silentProgress } from '../../../dist/util/progress.js';
import { temporaryFolder } from '../../helpers/command.js';
import { lacking, unless } from '../../helpers/host.js';

async function bundleOf(contents) {
  const dir = temporaryFolder();
  const files = Object.entries(contents).map(async ([file, text]) => {
    await mkdir(path.dirname(path.join(dir, file)), { recursive: true });
    await writeFile(path.join(dir, file), text);
    return { path: file, size: text.length, sha256: sha256(text) };
  });
  return { id: 'test', dir, files: await Promise.all(files) };
}

unless(ava, lacking('bsdtar'))("libarchive finds each of the nodes' files on the disk, once", async (t) => {
  const texts = Array.from({ length: 45 }, (_, index) => [`bin/${index}`, `${index}`.repeat(512 * (index + 1))]);
  const bundle = await bundleOf({
    ...Object.fromEntries(texts),
    'cni/same': texts[0][1],
    'host/kubectl': 'not for nodes',
  });
  const folder = temporaryFolder();
  await execa('bsdtar', ['-xf', await ensureBundleDisk(bundle, silentProgress), '-C', folder]);
  t.is((await readdir(folder)).length, texts.length);
  for (const [index, [, text]] of texts.entries())
    t.is(await readFile(path.join(folder, nameOnDisk(bundle.files[index])), 'utf8'), text);
});

unless(ava, lacking('bsdtar'))("unpacked images replace the archives, but not on an earlier lab's disk", async (t) => {
  const bundle = await bundleOf({ 'bin/kubelet': 'program', 'images/pause.tar': 'archive' });
  const [program, archive] = bundle.files.map(nameOnDisk);
  const namesOn = async (disk) => (await execa({ lines: true })`bsdtar -tf ${disk}`).stdout.slice(1).sort();
  const earlier = path.join(temporaryFolder(), 'bundle.iso');
  await link(await ensureBundleDisk(bundle, silentProgress), earlier);
  for (const id of ['first', 'second']) {
    const file = path.join(temporaryFolder(), `${id}-control-plane`);
    await writeFile(file, 'unpacked');
    await addUnpackedImages(bundle, id, [file]);
  }
  t.deepEqual(await namesOn(await ensureBundleDisk(bundle, silentProgress)), [program, 'second-control-plane'].sort());
  t.deepEqual([hasUnpackedImages(bundle, 'first'), hasUnpackedImages(bundle, 'second')], [false, true]);
  t.deepEqual(await namesOn(earlier), [program, archive].sort());
});

ava('a damaged file is named, and leaves no disk', async (t) => {
  const bundle = await bundleOf({ 'bin/kubelet': 'whole' });
  await writeFile(path.join(bundle.dir, 'bin/kubelet'), 'wh0le');
  await t.throwsAsync(ensureBundleDisk(bundle, silentProgress), { message: /kubelet is damaged/ });
  t.deepEqual(await readdir(bundle.dir), ['bin']);
});
