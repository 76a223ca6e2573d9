import test from 'ava';
import { vboxManage } from '../../../dist/providers/virtualbox/vboxmanage.js';
import { hostWith } from '../vagrant/recording.js';

const NO_SERVER = { ok: false, stdout: '', stderr: 'VBoxManage: error: Failed to create the VirtualBox object!' };
const listAfter = (...answers) => vboxManage(hostWith({ run: async () => answers.shift() }), 'list', 'vms');

test('a call that finds no server is made once more', async (t) => {
  t.is(await listAfter(NO_SERVER, { ok: true, stdout: 'listed', stderr: '' }), 'listed');
  t.like(await t.throwsAsync(listAfter(NO_SERVER, NO_SERVER)), { id: 'no-server' });
});
