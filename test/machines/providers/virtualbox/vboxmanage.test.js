import test from 'ava';
import { machineState, vboxManage, vboxManagePath } from '../../../../dist/machines/providers/virtualbox/vboxmanage.js';
import { hostWith } from '../vagrant/recording.js';

const NO_SERVER = { ok: false, stdout: '', stderr: 'VBoxManage: error: Failed to create the VirtualBox object!' };
const listAfter = (...answers) => vboxManage(hostWith({ run: async () => answers.shift() }), 'list', 'vms');

test('a call that finds no server is retried once', async (t) => {
  t.is(await listAfter(NO_SERVER, { ok: true, stdout: 'listed', stderr: '' }), 'listed');
  t.like(await t.throwsAsync(listAfter(NO_SERVER, NO_SERVER)), { id: 'no-server' });
});

test('on Windows, VBoxManage is searched for in the same folders and order as in Vagrant', (t) => {
  const env = { PATH: 'C:\\Windows;E:\\bin', VBOX_INSTALL_PATH: 'D:\\gone;D:\\VBox\\' };
  const files = ['C:\\Program Files\\Oracle\\VirtualBox', 'E:\\bin', 'D:\\VBox'].map((dir) => `${dir}\\VBoxManage.exe`);
  const pathWith = (present) => vboxManagePath({ platform: 'win32', env, exists: (file) => present.includes(file) });
  t.deepEqual(
    [0, 1, 2, 3].map((missing) => pathWith(files.slice(missing))),
    [...files, 'VBoxManage'],
  );
});

test("a machine's state is asked for again if another program was reading it too", async (t) => {
  const answers = [
    { ok: false, stdout: '', stderr: 'VBoxManage: error: The object is not ready' },
    { ok: true, stdout: 'VMState="paused"', stderr: '' },
  ];
  t.is(await machineState(hostWith({ run: async () => answers.shift() }), 'lab_cp1'), 'paused');
});
