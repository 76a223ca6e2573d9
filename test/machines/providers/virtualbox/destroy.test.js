import { join } from 'node:path';
import test from 'ava';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { writeAtomic } from '../../../../dist/util/files.js';
import { silentProgress } from '../../../../dist/util/progress.js';
import { temporaryFolder } from '../../../helpers/command.js';
import { hostWith } from '../vagrant/recording.js';

test("destroy takes the lab's CDs off VirtualBox's list, and no others", async (t) => {
  const dir = join(temporaryFolder(), 'demo');
  await writeAtomic(join(dir, '.on-virtualbox'), '');
  const own = join(dir, 'nodes', 'cp1', 'seed.iso');
  const garbled = 'C:\\Users\\Jos\uFFFD\\labs\\demo\\nodes\\cp1\\seed.iso';
  const dvds = [join(`${dir}-2`, 'nodes', 'cp1', 'seed.iso'), garbled, '/home/user/installer.iso']
    .map((file) => `State:          created\nType:           readonly\nLocation:       ${file}\n`)
    .join('\n');
  const closed = [];
  const host = hostWith({
    platform: process.platform,
    async run([, command, ...args]) {
      if (command === 'closemedium') closed.push(args);
      return { ok: true, stdout: command === 'list' && args[0] === 'dvds' ? dvds : '', stderr: '' };
    },
  });
  await virtualboxOn(host).destroy({ id: 'demo-a1b2c3', dir }, silentProgress);
  t.deepEqual(closed, [['dvd', own]]);
});
