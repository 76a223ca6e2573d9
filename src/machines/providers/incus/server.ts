// What lab reads about an Incus server or cluster. It changes nothing there.
import { hostLacks } from '../../../util/errors.js';
import type { Room } from '../provider.js';
import { query } from './client.js';

export type Device = Record<string, string>;

export interface Environment {
  server_name: string;
  server_version: string;
  server_clustered: boolean;
  kernel_architecture: string;
  /** Such as "lxc | qemu". */
  driver: string;
  /** With ports. */
  addresses: string[];
  storage_supported_drivers: { Name: string; Remote: boolean }[];
}

export interface Member {
  server_name: string;
  url: string;
  status: 'Online' | 'Offline' | 'Evacuated' | 'Blocked';
  message: string;
  config: Record<string, string>;
}

export interface Server {
  remote: string;
  environment: Environment;
  /** Empty unless it is a cluster. */
  members: Member[];
  /** The storage pool of the default profile. */
  pool: string;
  /** The NIC of the default profile, through which online labs reach the internet. */
  uplink?: Device;
}

export async function readServer(remote: string): Promise<Server> {
  const [{ environment }, profile] = await Promise.all([
    query<{ environment: Environment }>(remote, ''),
    query<{ devices: Record<string, Device> }>(remote, '/profiles/default?project=default'),
  ]);
  const devices = Object.values(profile.devices);
  const pool = devices.find(({ path }) => path === '/')?.pool;
  if (!pool) {
    throw hostLacks(
      `The default profile of the Incus server ${remote} has no root disk.`,
      'Run `incus admin init` on the server.',
    );
  }
  const members = environment.server_clustered ? await readMembers(remote) : [];
  return { remote, environment, members, pool, uplink: devices.find(({ type }) => type === 'nic') };
}

export async function readMembers(remote: string): Promise<Member[]> {
  return (await query<Member[]>(remote, '/cluster/members?recursion=1')).map(ignoringLateHeartbeat);
}

/** A dead member delays all heartbeats, so Incus calls healthy members offline for some seconds. Those are not lost. */
export function ignoringLateHeartbeat(member: Member): Member {
  const isUnderAMinute = /^No heartbeat for [\d.]+s /.test(member.message);
  return isUnderAMinute ? { ...member, status: 'Online' } : member;
}

/** What is free on each server where Incus may place a new lab. */
export async function roomOf({ remote, environment, members, pool }: Server): Promise<Room[]> {
  const candidates = environment.server_clustered
    ? members
        .filter(({ status, config }) => status === 'Online' && (config['scheduler.instance'] ?? 'all') === 'all')
        .map(({ server_name: name }) => ({ name, target: `?target=${name}` }))
    : [{ name: environment.server_name, target: '' }];
  const { driver } = await query<{ driver: string }>(remote, `/storage-pools/${pool}`);
  const isShared = environment.storage_supported_drivers.some(({ Name, Remote }) => Name === driver && Remote);
  const free = ({ total, used }: Usage): number => total - used;
  return Promise.all(
    candidates.map(async ({ name, target }) => {
      const [{ cpu, memory }, { space }] = await Promise.all([
        query<{ cpu: { total: number }; memory: Usage }>(remote, `/resources${target}`),
        query<{ space: Usage }>(remote, `/storage-pools/${pool}/resources${target}`),
      ]);
      return {
        name,
        memory: free(memory),
        disk: free(space) / (isShared ? candidates.length : 1),
        processors: cpu.total,
      };
    }),
  );
}

interface Usage {
  total: number;
  used: number;
}
