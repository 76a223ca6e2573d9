import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { type HostCheck, programCheck } from '../../host/host-check.js';
import type { Plan } from '../../plan/plan.js';
import { canBecomeRoot } from '../../support/root.js';

// What one node was seen to use, with room for a student's pods.
const INOTIFY_INSTANCES_PER_NODE = 30;

export async function containerDoctor(plan?: Plan): Promise<HostCheck[]> {
  if (process.platform !== 'linux') {
    return [
      {
        id: 'linux',
        status: 'fail',
        detail: 'the container provider needs Linux',
        fix: 'Install VirtualBox and Vagrant.',
      },
    ];
  }
  const programs = { runc: 'runc', ip: 'iproute2', nft: 'nftables', unshare: 'util-linux', tar: 'tar' };
  const forSource: Record<string, string> =
    plan?.source === 'packages' ? { mmdebstrap: 'mmdebstrap' } : { xz: 'xz-utils', slirp4netns: 'slirp4netns' };
  return [
    await rootCheck(),
    ...Object.entries({ ...programs, ...forSource }).map(([program, from]) => programCheck(program, from)),
    ...(await inotifyChecks(plan?.nodes.length ?? 3)),
  ];
}

async function rootCheck(): Promise<HostCheck> {
  if (await canBecomeRoot()) return { id: 'root', status: 'pass', detail: 'root can be had' };
  return {
    id: 'root',
    status: 'fail',
    detail: 'the container provider needs root, and sudo cannot be asked for it',
    fix: 'Run lab in a terminal, as a user who may use sudo.',
  };
}

/** The limit is per user, and all nodes run as the host's root. */
async function inotifyChecks(nodes: number): Promise<HostCheck[]> {
  const setting = '/proc/sys/fs/inotify/max_user_instances';
  if (!existsSync(setting)) return [];
  const limit = Number(await readFile(setting, 'utf8'));
  const detail = `the host allows ${limit} inotify instances`;
  if (limit >= nodes * INOTIFY_INSTANCES_PER_NODE) return [{ id: 'inotify', status: 'pass', detail }];
  const fix = 'If kubelets stop with "too many open files": sudo sysctl fs.inotify.max_user_instances=2048';
  return [{ id: 'inotify', status: 'warn', detail: `${detail}, which is little for ${nodes} nodes`, fix }];
}
