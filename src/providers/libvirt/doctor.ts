import { parseRoutes } from '../../host/networks.js';
import { NAT_NETWORKS } from '../../plan/environment.js';
import { Range } from '../../plan/range.js';
import { LabError } from '../../support/errors.js';
import type { HostCheck } from '../provider.js';
import { isOlder } from '../vagrant/doctor.js';
import type { Host } from '../vagrant/host.js';
import { parseEvents } from '../vagrant/machine-readable.js';
import { virsh } from './virsh.js';

// The first with snapshots.
const OLDEST_PLUGIN = '0.10.0';

export async function libvirtDoctor(host: Host, vagrant: string | undefined): Promise<HostCheck[]> {
  if (host.platform !== 'linux' || host.arch() !== 'amd64') {
    const fix = `Use --provider ${host.platform === 'linux' ? 'container' : 'virtualbox'}.`;
    return [{ id: 'libvirt', status: 'fail', detail: 'lab uses libvirt only on amd64 Linux.', fix }];
  }
  const daemon = await daemonCheck(host);
  if (daemon.status === 'fail') return [daemon];
  return [
    daemon,
    ...(vagrant ? [await pluginCheck(host)] : []),
    await virtualizationCheck(host),
    await managementNetworkCheck(host),
  ];
}

/** libvirt offers KVM wherever /dev/kvm exists, also in guests where it does not work. */
export async function canUseKvm(host: Host): Promise<boolean> {
  return (await host.canVirtualize()) && /<domain type=.kvm./.test(await virsh(host, 'capabilities'));
}

async function daemonCheck(host: Host): Promise<HostCheck> {
  const id = 'libvirt';
  if (!(await host.run(['virsh', '--version']))) {
    const fix = 'Install libvirt-daemon-system, libvirt-clients and qemu-system-x86.';
    return { id, status: 'fail', detail: 'libvirt is not installed.', fix };
  }
  try {
    const versions = await virsh(host, 'version');
    const detail = [...versions.matchAll(/^(?:Using library|Running hypervisor): (.+)$/gm)].map(([, what]) => what);
    return { id, status: 'pass', detail: detail.join(', ') };
  } catch (error) {
    if (!(error instanceof LabError)) throw error;
    return { id, status: 'fail', detail: error.message, fix: error.advice[0] };
  }
}

async function pluginCheck(host: Host): Promise<HostCheck> {
  const id = 'vagrant-libvirt';
  const env = { VAGRANT_CHECKPOINT_DISABLE: '1' };
  const listed = await host.run(['vagrant', 'plugin', 'list', '--machine-readable'], { env });
  const event = parseEvents(listed?.stdout ?? '').find(
    ({ target, type }) => target === id && type === 'plugin-version',
  );
  const version = event?.data[0]?.split(',')[0];
  const fix = 'Install the package vagrant-libvirt, or run `vagrant plugin install vagrant-libvirt`.';
  if (!version) return { id, status: 'fail', detail: "Vagrant's libvirt plugin is not installed.", fix };
  if (isOlder(version, OLDEST_PLUGIN)) {
    return { id, status: 'fail', detail: `${id} ${version} is older than ${OLDEST_PLUGIN}.`, fix };
  }
  return { id, status: 'pass', detail: `${id} ${version}` };
}

async function virtualizationCheck(host: Host): Promise<HostCheck> {
  const id = 'virtualization';
  if (await canUseKvm(host)) return { id, status: 'pass', detail: 'KVM works.' };
  return {
    id,
    status: 'warn',
    detail: 'KVM is not available, so the machines are emulated, and a cluster takes half an hour or more.',
    fix: "Turn on VT-x or AMD-V in the computer's firmware settings, or use --provider container.",
  };
}

/** Unlike VirtualBox's NAT, libvirt's network is among the host's own routes. */
async function managementNetworkCheck(host: Host): Promise<HostCheck> {
  const id = 'management-network';
  const { label, range } = NAT_NETWORKS.libvirt;
  const routes = parseRoutes((await host.run(['ip', '-4', 'route', 'show', 'table', 'all']))?.stdout ?? '', 'linux');
  const rival = routes.find(
    (route) => !/^virbr\d/.test(route.device) && Range.of(route.range).overlaps(Range.of(range)),
  );
  if (!rival) return { id, status: 'pass', detail: `${range} is free for ${label}.` };
  return {
    id,
    // A wider route loses only these addresses to libvirt's narrower one.
    status: Range.of(rival.range).prefix < Range.of(range).prefix ? 'warn' : 'fail',
    detail: `${label} ${range} overlaps ${rival.range}, which the host reaches through ${rival.device}.`,
    fix: 'Leave that network or VPN while the lab runs, or use --provider virtualbox or --provider container.',
  };
}
