import { boxOf } from '../../../config/boxes.js';
import { GUEST_NAMES, guestOf } from '../../../config/guests.js';
import type { Plan } from '../../../config/plan/plan.js';
import { vagrantTraitsOf } from '../../../config/vagrant-providers.js';
import { listOf } from '../../../util/text.js';
import type { HostCheck } from '../provider.js';
import type { HostSystem } from './host.js';
import type { Hypervisor } from './hypervisor.js';
import { brokenTool, VAGRANT_ERRORS } from './known-errors.js';
import { INSTALL_VAGRANT } from './vagrant.js';

const MIN_VAGRANT = '2.3.0';

export async function doctor(host: HostSystem, hypervisor: Hypervisor, plan?: Plan): Promise<HostCheck[]> {
  const command = ['vagrant', '--version'];
  const result = await host.run(command);
  const version = versionIn(result?.stdout);
  const vagrant =
    result && !version ? brokenTool('vagrant', command, result, VAGRANT_ERRORS) : vagrantCheck(host, version);
  return [vagrant, ...(await hypervisor.doctor(version, plan)), ...(plan ? osChecks(host, plan) : [])];
}

export function versionIn(output = ''): string | undefined {
  return /^(?:Vagrant )?(\d+\.\d+\.\d+)/m.exec(output)?.[1];
}

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, 'en', { numeric: true }) < 0;
}

function vagrantCheck(host: HostSystem, version: string | undefined): HostCheck {
  const id = 'vagrant';
  const note =
    host.platform === 'linux' ? " Ubuntu 24.04 has no vagrant package: add HashiCorp's repository from that page." : '';
  const fix = INSTALL_VAGRANT + note;
  if (!version) return { id, status: 'fail', detail: 'Vagrant is not installed.', fix };
  if (isOlder(version, MIN_VAGRANT)) {
    return { id, status: 'fail', detail: `Vagrant ${version} is older than ${MIN_VAGRANT}.`, fix };
  }
  return { id, status: 'pass', detail: `Vagrant ${version}` };
}

function osChecks(host: HostSystem, plan: Plan): HostCheck[] {
  const { label, architectures, usesIgnition } = guestOf(plan);
  const hypervisor = vagrantTraitsOf(plan);
  const refuse = (detail: string, fix: string): HostCheck[] => [{ id: 'os', status: 'fail', detail, fix }];
  if (!plan.box && !architectures.includes(host.arch())) {
    const others = GUEST_NAMES.filter((os) => guestOf({ os }).architectures.includes(host.arch()));
    const settings = others.map((os) => `\`os: ${os}\``);
    return refuse(
      `${label}'s box is for ${listOf(architectures)}, and this computer is ${host.arch()}.`,
      `Use ${listOf(settings, 'or')}.`,
    );
  }
  if (usesIgnition && !hypervisor.passesIgnitionFile && boxOf(plan, host.arch()).madeFrom === 'image') {
    return refuse(
      `${hypervisor.label} cannot pass a complete Ignition file to a ${label} disk image.`,
      `Use ${label}'s Vagrant box instead. The box receives the file over SSH.`,
    );
  }
  return [];
}
