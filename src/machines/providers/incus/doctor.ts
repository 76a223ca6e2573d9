import type { Plan } from '../../../config/plan/plan.js';
import { type ProviderName, traitsOf } from '../../../config/providers.js';
import { LabError } from '../../../util/errors.js';
import { type Architecture, hostArchitecture } from '../../../util/platform.js';
import { findProgram } from '../../../util/programs.js';
import { count, formatBytes, listOf } from '../../../util/text.js';
import { footprintOf } from '../../host/resources.js';
import type { HostCheck, Room } from '../provider.js';
import { architectureCheck } from '../vm/os-check.js';
import { isOlder } from '../vm/versions.js';
import { defaultRemote } from './client.js';
import { readServer, roomOf, type Server } from './server.js';

const MIN_VERSION = '6.0';
const KERNEL_ARCHITECTURES: Record<Architecture, string> = { amd64: 'x86_64', arm64: 'aarch64' };
const INSTALL_COMMANDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'brew install incus',
  win32: 'winget install LinuxContainers.Incus',
};

export async function incusDoctor(provider: ProviderName, plan?: Plan): Promise<HostCheck[]> {
  if (!findProgram('incus')) {
    const command = INSTALL_COMMANDS[process.platform];
    const fix = command
      ? `Run \`${command}\`.`
      : 'Install the package incus. For a remote server, incus-client is enough.';
    return [{ id: 'incus', status: 'fail', detail: 'The incus command is not installed.', fix }];
  }
  try {
    const server = await readServer(await defaultRemote());
    const checks = [
      ...serverChecks(server, !traitsOf({ provider }).sharesKernel),
      plan && architectureCheck(plan, hostArchitecture()),
      plan && roomCheck(plan, await roomOf(server)),
    ];
    return checks.filter((check) => check !== undefined);
  } catch (error) {
    if (!(error instanceof LabError)) throw error;
    return [{ id: 'incus', status: 'fail', detail: error.message, fix: error.advice.join(' ') }];
  }
}

export function serverChecks({ remote, environment, members, uplink }: Server, needsVms: boolean): HostCheck[] {
  const { server_version: version, kernel_architecture: architecture, driver } = environment;
  const offline = members.filter(({ status }) => status === 'Offline').map(({ server_name }) => server_name);
  const cluster = members.length > 0 ? `, a cluster of ${count(members.length, 'member')}` : '';
  const checks: (HostCheck | false)[] = [
    isOlder(version, MIN_VERSION)
      ? {
          id: 'incus',
          status: 'fail',
          detail: `Incus ${version} on ${remote} is older than ${MIN_VERSION}.`,
          fix: 'Upgrade it.',
        }
      : { id: 'incus', status: 'pass', detail: `Incus ${version} on ${remote}${cluster}` },
    architecture !== KERNEL_ARCHITECTURES[hostArchitecture()] && {
      id: 'architecture',
      status: 'fail',
      detail: `The server is ${architecture}, and lab prepares nodes for this computer's ${hostArchitecture()}.`,
      fix: 'Run lab on the server, or on another computer with the same architecture.',
    },
    needsVms &&
      !driver.includes('qemu') && {
        id: 'virtualization',
        status: 'fail',
        detail: `Incus on ${remote} cannot start VMs.`,
        fix: 'The server needs KVM and QEMU. `incus warning list` says what is missing. Or use --provider incus-container.',
      },
    offline.length > 0 && {
      id: 'members',
      status: 'warn',
      detail: `Incus cannot reach ${listOf(offline)}.`,
      fix: 'New labs go to the other members.',
    },
    !uplink && {
      id: 'uplink',
      status: 'warn',
      detail: `The default profile on ${remote} has no NIC, so nodes have no internet.`,
      fix: 'Add one with `incus profile device add`, or use --offline.',
    },
  ];
  return checks.filter((check) => check !== false);
}

function roomCheck(plan: Plan, rooms: Room[]): HostCheck {
  if (rooms.length === 0) {
    const fix = 'Run `incus cluster list`. A member must be online, and its `scheduler.instance` must be `all`.';
    return { id: 'room', status: 'fail', detail: 'No member of the cluster takes new instances.', fix };
  }
  const needed = footprintOf(plan);
  const sizes = ({ memory, disk }: typeof needed): string =>
    `${formatBytes(memory)} of memory and ${formatBytes(disk)} of disk`;
  const full = rooms.find(({ memory, disk }) => memory < needed.memory || disk < needed.disk);
  if (!full) return { id: 'room', status: 'pass', detail: `there is room for ${sizes(needed)}` };
  const detail = `The lab needs ${sizes(needed)}, and ${full.name} has ${sizes(full)} free.`;
  return { id: 'room', status: 'warn', detail, fix: 'Halt or destroy other labs, or use fewer workers.' };
}
