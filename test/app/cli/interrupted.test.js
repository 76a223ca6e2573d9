// Commands whose output is closed, whose disk is full, or that get Ctrl-C.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { labCommand, temporaryFolder } from '../../helpers/command.js';
import { isWindows, unless } from '../../helpers/host.js';

const UNSHARE = ['--map-root-user', '--mount'];
const diskTest = unless(test, spawnSync('unshare', [...UNSHARE, 'true']).status !== 0 && 'needs a mount namespace');

async function statusWithNoReader(lab, args) {
  const running = lab(args, { buffer: false, all: false });
  running.stdout.destroy();
  running.stderr.destroy();
  return (await running).exitCode;
}

test('a command keeps its exit status when nobody reads its output', async (t) => {
  const lab = labCommand();
  await writeFile(path.join(lab.folder, 'bad.yaml'), 'network: {pods: 10.0.0.0/16}');
  t.is(await statusWithNoReader(lab, ['plan', 'bad.yaml']), 2);
  t.is(await statusWithNoReader(lab, ['plan', 'nowhere.yaml']), 2);
  t.is(await statusWithNoReader(lab, ['plan', 'vxlan-3node']), 0);
});

test('a command finishes its work when nobody reads its progress', async (t) => {
  const lab = labCommand();
  await mkdir(path.join(lab.folder, 'out'));
  const file = path.join(lab.folder, 'out/Vagrantfile');
  await writeFile(file, 'mine');
  t.is(await statusWithNoReader(lab, ['render', 'vxlan-3node', '--out', 'out', '--force']), 0);
  t.regex(await readFile(file, 'utf8'), /Vagrant.configure/);
});

unless(test, !existsSync('/dev/full') && 'needs /dev/full')(
  'a result that cannot be written is a failure',
  async (t) => {
    const lab = labCommand();
    const { exitCode, stderr } = await execa('sh', ['-c', '"$@" plan vxlan-3node >/dev/full', 'sh', ...lab.command], {
      env: { LAB_HOME: lab.home },
      reject: false,
    });
    t.is(exitCode, 1);
    t.regex(stderr, /^Cannot write to standard output: ENOSPC/);
  },
);

/** Mounts a small disk, which only `lab` sees, as its folder `disk`. Returns the path by which a test reaches it. */
async function mountDisk(t, lab, options) {
  const disk = path.join(lab.folder, 'disk');
  await mkdir(disk);
  const holder = execa('unshare', [
    ...UNSHARE,
    'sh',
    '-c',
    `mount -t tmpfs -o ${options} tmpfs "$0" && echo && cat`,
    disk,
  ]);
  t.teardown(() => holder.stdin.end());
  await once(holder.stdout, 'data');
  const enter = [
    'nsenter',
    `--target=${holder.pid}`,
    '--user',
    '--mount',
    '--preserve-credentials',
    'env',
    '-C',
    lab.folder,
  ];
  lab.command.unshift(...enter);
  return `/proc/${holder.pid}/root${disk}`;
}

async function fill(disk, freeBytes) {
  await writeFile(path.join(disk, 'spare'), Buffer.alloc(freeBytes));
  await writeFile(path.join(disk, 'filler'), Buffer.alloc(2 ** 20)).catch(() => {});
  await rm(path.join(disk, 'spare'));
}

diskTest('after a full disk, render knows its own files', async (t) => {
  const lab = labCommand();
  const disk = await mountDisk(t, lab, 'size=1m');
  const render = async (text) => {
    await writeFile(path.join(lab.folder, 'mine.yaml'), text);
    return lab(['render', 'mine.yaml', '--out', 'disk/out']);
  };
  t.is((await render('workers: 1')).exitCode, 0);
  await fill(disk, 40_000);
  const full = await render('workers: 9');
  t.is(full.exitCode, 3);
  t.regex(full.stderr, /^Cannot write disk\/out: the disk is full/);
  t.notRegex(full.stderr, /LAB_HOME/);
  t.regex(await readFile(path.join(disk, 'out/Vagrantfile'), 'utf8'), /w9/);

  await rm(path.join(disk, 'filler'));
  t.like(await render('workers: 2'), { exitCode: 0, stderr: '' });
  t.false(existsSync(path.join(disk, 'out/nodes/w3/user-data')));
});

diskTest('on a full disk, init leaves no file', async (t) => {
  const lab = labCommand();
  const disk = await mountDisk(t, lab, 'size=64k');
  await fill(disk, 0);
  lab.command.splice(lab.command.indexOf(lab.folder), 1, path.join(lab.folder, 'disk'));
  const { exitCode, stderr } = await lab(['init', 'mine']);
  t.is(exitCode, 3);
  t.regex(stderr, /^Cannot write mine.yaml: the disk is full/);
  t.deepEqual(await readdir(disk), ['filler']);
});

diskTest('a read-only --out is named, and LAB_HOME is not', async (t) => {
  const lab = labCommand();
  await mountDisk(t, lab, 'ro');
  const { exitCode, stderr } = await lab(['render', 'vxlan-3node', '--out', 'disk']);
  t.is(exitCode, 3);
  t.regex(stderr, /^Cannot write disk: the disk is read-only/);
  t.notRegex(stderr, /LAB_HOME/);
});

unless(test, isWindows && 'Windows cannot send Ctrl-C to one process')(
  'Ctrl-C aborts the context, ends the process and leaves no lock',
  async (t) => {
    const locks = temporaryFolder();
    const script = `import { withLock } from "${new URL('../../../dist/util/lock.js', import.meta.url)}";
    import { contextFrom } from "${new URL('../../../dist/app/cli/context.js', import.meta.url)}";
    contextFrom().signal.onabort = () => console.error('aborted');
    await withLock('held', () => {}, () => new Promise((resolve) => setTimeout(resolve, 60_000, console.log('held'))));`;
    const running = execa(process.execPath, ['--input-type=module'], { input: script, cwd: locks, reject: false });
    await once(running.stdout, 'data');
    t.true((await readdir(locks)).includes('held.lock'));
    running.kill('SIGINT');
    t.like(await running, { signal: 'SIGINT', stderr: 'aborted' });
    t.deepEqual(await readdir(locks), []);
  },
);
