import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { vboxManage } from '../../dist/machines/providers/virtualbox/vboxmanage.js';
import { thisHost } from '../../dist/machines/providers/vm/host.js';
import { lab, listeners, serialLog } from './lab.js';
import { testBundleDisk, testFirstBoot, testSnapshots, testVagrantProject } from './life.js';

const tripwires = join(process.env.RIG_DIR, 'tripwires');
const tripped = join(tripwires, 'tripped');

test.before('put tripwires in place of the tools that Windows and macOS lack', async () => {
  await mkdir(tripwires);
  for (const tool of ['qemu-img', 'tar', 'mkisofs', 'genisoimage', 'xorriso']) {
    await writeFile(join(tripwires, tool), `#!/bin/sh\necho "$0" >>'${tripped}'\nexit 1\n`, { mode: 0o755 });
  }
  process.env.PATH = `${tripwires}:${process.env.PATH}`;
});

testFirstBoot('virtualbox');
testVagrantProject('virtualbox');

test('the machine is a linked clone on an internal network, and its console is logged', async (t) => {
  const machine = /"(virtualbox-\w+)_cp1"/.exec((await execa`VBoxManage list runningvms`).stdout);
  const { stdout } = await execa`VBoxManage showvminfo ${machine[1]}_cp1 --machinereadable`;
  t.regex(stdout, /^"disks-0-0"=".*\/Snapshots\/\{/m);
  t.regex(stdout, new RegExp(`^intnet2="${machine[1]}"`, 'm'));
  t.regex(stdout, /^x2apic="off"$/m);
  t.regex(stdout, /^apic="on"$/m);
  const settings = await readFile(/^CfgFile="(.+)"$/m.exec(stdout)[1].replace(/^\/root/, process.env.HOME), 'utf8');
  t.regex(settings, /<NAT [^>]*hostip="127\.0\.0\.1"/);
  t.regex(await serialLog('virtualbox'), /Linux version/);
});

testSnapshots('virtualbox');

testBundleDisk('virtualbox');

test('destroy leaves nothing but the machine that labs are cloned from', async (t) => {
  await lab('destroy', 'virtualbox', '--yes');
  t.notRegex(await vboxManage(thisHost, 'list', 'vms'), /^"virtualbox-/m);
  t.is(await vboxManage(thisHost, 'list', 'dvds'), '');
  t.deepEqual(await listeners(), []);
});

test('all that took no qemu-img, tar or ISO tool', (t) => {
  t.false(existsSync(tripped));
});
