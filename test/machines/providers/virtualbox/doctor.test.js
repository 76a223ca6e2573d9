import test from 'ava';
import { virtualboxOn } from '../../../../dist/machines/providers/virtualbox/index.js';
import { hostWith } from '../vagrant/recording.js';

const USUAL = { vagrant: 'Vagrant 2.4.9', VBoxManage: '7.2.4r170995' };

/** The checks that do not pass on a host whose programs print, and whose files hold, what is given. */
async function troubles({ programs, files = {}, plan, machineFolder = 'C:\\VMs', ...changes }) {
  const printed = { ...USUAL, ...programs };
  const host = hostWith({
    canVirtualize: async () => true,
    async run([program, , list]) {
      const stdout = list === 'systemproperties' ? `Default machine folder:  ${machineFolder}` : printed[program];
      return stdout && { ok: true, stdout, stderr: '' };
    },
    exists: (file) => file in printed || file in files,
    read: async (file) => files[file],
    ...changes,
  });
  const checks = await virtualboxOn(host).doctor(plan && { provider: 'virtualbox', network: {}, ...plan });
  return checks.filter(({ status }) => status !== 'pass').map(({ id, status, fix }) => fix && `${id} ${status}`);
}

const appleSilicon = { platform: 'darwin', arch: () => 'arm64' };
const windowsPath = String.raw`D:\My Programs\VirtualBox\VBoxManage.exe`;
const windows = { platform: 'win32', env: { VBOX_MSI_INSTALL_PATH: 'D:\\My Programs\\VirtualBox\\' } };
const onWindows = { VBoxManage: undefined, [windowsPath]: USUAL.VBoxManage };
const user = (name, printedAs) => ({
  ...windows,
  env: { ...windows.env, USERPROFILE: `C:\\Users\\${name}` },
  programs: onWindows,
  files: { [`C:\\Users\\${name}`]: '', 'C:\\': '' },
  machineFolder: printedAs && `C:\\Users\\${printedAs}\\VirtualBox VMs`,
});
const DRIVER_WARNING =
  'WARNING: The character device /dev/vboxdrv does not exist.\n\t Please install it.\n7.2.4_Debianr1';
const KVM = '/sys/module/kvm/parameters/enable_virt_at_load';

const CASES = {
  'a fit host': [{}, []],
  'no tools': [{ programs: { vagrant: undefined, VBoxManage: undefined } }, ['vagrant fail', 'virtualbox fail']],
  'Vagrant 2.2': [
    { programs: { vagrant: 'Vagrant 2.2.19', VBoxManage: '6.1.50r1' } },
    ['vagrant fail', 'versions-fit fail'],
  ],
  'Vagrant 2.4.10, which is not older than 2.4.9': [{ programs: { vagrant: 'Vagrant 2.4.10' } }, []],
  'a Vagrant from before this VirtualBox': [{ programs: { vagrant: 'Vagrant 2.4.8' } }, ['versions-fit fail']],
  'a Vagrant that Debian has patched': [
    {
      programs: { vagrant: 'Vagrant 2.3.8.dev' },
      files: { '/var/lib/dpkg/info/vagrant.md5sums': '0  plugins/providers/virtualbox/driver/version_7_2.rb' },
    },
    [],
  ],
  'a VirtualBox from the future': [{ programs: { VBoxManage: '8.0.0r1' } }, ['versions-fit warn']],
  'VirtualBox 7.2.0': [{ programs: { VBoxManage: '7.2.0r170228' } }, ['virtualbox fail']],
  'VirtualBox 7.2.2': [{ programs: { VBoxManage: '7.2.2r170484' } }, ['virtualbox fail']],
  'VirtualBox 7.2.22': [{ programs: { VBoxManage: '7.2.22_Debianr1' } }, []],
  'a Windows user whose name is garbled': [user('José', 'Jos\uFFFD'), ['machine-folder fail']],
  'a Windows user whose name is not in the code page': [user('张伟', '??'), ['machine-folder fail']],
  'a Windows user whose name is respelled': [user('Michał', 'Michal'), ['machine-folder fail']],
  'a Windows user whose code page is UTF-8': [user('José', 'José'), []],
  'a Windows user who has moved the machine folder': [user('José'), []],
  'Apple Silicon with VirtualBox 7.1.4': [
    { ...appleSilicon, programs: { VBoxManage: '7.1.4r1' } },
    ['virtualbox fail'],
  ],
  'no kernel driver': [{ programs: { VBoxManage: DRIVER_WARNING } }, ['kernel-driver fail']],
  'no virtualization': [{ canVirtualize: async () => false }, ['virtualization fail']],
  'an idle KVM': [{ files: { '/proc/modules': 'kvm_intel 4096 0 - Live' } }, []],
  'a KVM guest': [{ files: { '/proc/modules': 'kvm_amd 4096 2 - Live' } }, ['kvm warn']],
  'a KVM that claims the CPU when loaded': [
    { files: { '/proc/modules': 'kvm_intel 4096 0 -', [KVM]: 'Y\n' } },
    ['kvm warn'],
  ],
  'Windows, with VBoxManage off the PATH': [{ ...windows, programs: onWindows }, []],
  'Windows under Hyper-V': [{ ...windows, programs: onWindows, isUnderHyperV: async () => true }, ['hyper-v warn']],
  'Apple Silicon': [{ ...appleSilicon, plan: { os: 'ubuntu' } }, []],
  'Apple Silicon with VirtualBox 7.0': [{ ...appleSilicon, programs: { VBoxManage: '7.0.8r1' } }, ['virtualbox fail']],
  'Apple Silicon with a Vagrant that lacks VirtioSCSI': [
    { ...appleSilicon, programs: { vagrant: 'Vagrant 2.4.3', VBoxManage: '7.1.6r1' } },
    ['versions-fit fail'],
  ],
  'Apple Silicon with an Intel Node': [{ platform: 'darwin', programs: { sysctl: '1' } }, ['virtualization fail']],
  'Flatcar on Apple Silicon': [{ ...appleSilicon, plan: { os: 'flatcar' } }, ['os fail']],
  'Flatcar on amd64': [{ plan: { os: 'flatcar' } }, []],
  'Flatcar from a disk image': [{ plan: { os: 'flatcar', box: { url: '/a.img', checksum: 'a' } } }, ['os fail']],
};

for (const [title, [host, expected]] of Object.entries(CASES)) {
  test(`${title}: ${expected.join(', ') || 'all is well'}`, async (t) => t.deepEqual(await troubles(host), expected));
}
