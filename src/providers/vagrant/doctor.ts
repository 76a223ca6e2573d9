import { boxOf } from '../../boxes/catalog.js';
import type { Plan } from '../../plan/plan.js';
import type { HostCheck } from '../provider.js';
import type { Host } from './host.js';
import type { Hypervisor } from './hypervisor.js';
import { brokenTool, VAGRANT_ERRORS } from './known-errors.js';
import { INSTALL_VAGRANT } from './vagrant.js';

const OLDEST_VAGRANT = '2.3.0';

export async function doctor(host: Host, hypervisor: Hypervisor, plan?: Plan): Promise<HostCheck[]> {
  const command = ['vagrant', '--version'];
  const ran = await host.run(command);
  const version = versionIn(ran?.stdout);
  const vagrant = ran && !version ? brokenTool('vagrant', command, ran, VAGRANT_ERRORS) : vagrantCheck(host, version);
  return [vagrant, ...(await hypervisor.doctor(version, plan)), ...(plan ? osChecks(host, plan) : [])];
}

export function versionIn(output = ''): string | undefined {
  return /^(?:Vagrant )?(\d+\.\d+\.\d+)/m.exec(output)?.[1];
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

function vagrantCheck(host: Host, version: string | undefined): HostCheck {
  const id = 'vagrant';
  const note =
    host.platform === 'linux' ? " Ubuntu 24.04 has no vagrant package: add HashiCorp's repository from that page." : '';
  const fix = INSTALL_VAGRANT + note;
  if (!version) return { id, status: 'fail', detail: 'Vagrant is not installed.', fix };
  if (isOlder(version, OLDEST_VAGRANT)) {
    return { id, status: 'fail', detail: `Vagrant ${version} is older than ${OLDEST_VAGRANT}.`, fix };
  }
  return { id, status: 'pass', detail: `Vagrant ${version}` };
}

function osChecks(host: Host, plan: Plan): HostCheck[] {
  if (plan.os !== 'flatcar') return [];
  const refuse = (detail: string, fix: string): HostCheck[] => [{ id: 'os', status: 'fail', detail, fix }];
  if (!plan.box && host.arch() === 'arm64') {
    return refuse("Flatcar's box is for amd64, and this computer is arm64.", 'Use `os: ubuntu` or `os: debian`.');
  }
  if (plan.provider === 'virtualbox' && boxOf(plan, host.arch()).madeFrom === 'image') {
    return refuse(
      'VirtualBox cannot hand a whole Ignition file to a Flatcar disk image.',
      "Name Flatcar's Vagrant box instead, which takes it over SSH.",
    );
  }
  return [];
}
