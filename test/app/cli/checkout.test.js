// `node lab.cjs`, in a checkout that is already built.
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { writeAtomic } from '../../../dist/util/files.js';
import { checkout, temporaryFolder } from '../../helpers/command.js';
import { isWindows } from '../../helpers/host.js';

const copy = temporaryFolder();
for (const name of ['lab.cjs', 'package.json', 'bin', 'scripts', 'templates', 'dist/bin'])
  await cp(path.join(checkout, name), path.join(copy, name), { recursive: true });
await mkdir(path.join(copy, 'src'));
const start = (args, options) => execa(process.execPath, [path.join(copy, 'lab.cjs'), ...args], options);

test('paths are relative to the current folder', async (t) => {
  const cwd = temporaryFolder();
  await start(['init', 'mine'], { cwd, env: { INIT_CWD: copy } });
  t.deepEqual(await readdir(cwd), ['mine.yaml']);
});

/** Runs `link` with a folder of commands that has these files. */
async function linkAmong(files) {
  const prefix = temporaryFolder();
  const folder = isWindows ? prefix : path.join(prefix, 'bin');
  for (const [name, text] of Object.entries(files)) await writeAtomic(path.join(folder, name), text);
  return { folder, ...(await start(['link'], { env: { npm_config_prefix: prefix }, reject: false })) };
}

test('link makes a `lab` command, and removes the lab.ps1 that PowerShell refuses', async (t) => {
  const { folder } = await linkAmong({ 'lab.ps1': '& node "$basedir/node_modules/kube-netlab/bin/lab.cjs" $args' });
  t.false(existsSync(path.join(folder, 'lab.ps1')));
  const lab = (...args) => execa(path.join(folder, isWindows ? 'lab.cmd' : 'lab'), args, { reject: false });
  t.regex((await lab('--version')).stdout, /^\d+\.\d+\.\d+$/);
  t.is((await lab('stauts')).exitCode, 2);
});

test("link keeps another program's `lab`", async (t) => {
  const { folder, exitCode, stderr } = await linkAmong({ lab: 'other' });
  t.is(exitCode, 3);
  t.regex(stderr, /lab belongs to another program/);
  t.is(await readFile(path.join(folder, 'lab'), 'utf8'), 'other');
});
