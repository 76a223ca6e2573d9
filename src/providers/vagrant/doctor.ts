import { boxOf } from '../../boxes/catalog.js';
import type { Plan } from '../../plan/plan.js';
import type { HostCheck } from '../provider.js';
import type { Host } from './host.js';
import type { Hypervisor } from './hypervisor.js';
import { INSTALL_VAGRANT } from './vagrant.js';

const OLDEST_VAGRANT = '2.3.0';

export async function doctor(host: Host, hypervisor: Hypervisor, plan?: Plan): Promise<HostCheck[]> {
  const version = versionIn((await host.run(['vagrant', '--version']))?.stdout);
  return [vagrantCheck(version), ...(await hypervisor.doctor(version)), ...(plan ? osChecks(host, plan) : [])];
}

export function versionIn(output = ''): string | undefined {
  return /^(?:Vagrant )?(\d+\.\d+\.\d+)/m.exec(output)?.[1];
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

function vagrantCheck(version: string | undefined): HostCheck {
  const id = 'vagrant';
  if (!version) return { id, status: 'fail', detail: 'Vagrant is not installed.', fix: INSTALL_VAGRANT };
  if (isOlder(version, OLDEST_VAGRANT)) {
    return { id, status: 'fail', detail: `Vagrant ${version} is older than ${OLDEST_VAGRANT}.`, fix: INSTALL_VAGRANT };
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
