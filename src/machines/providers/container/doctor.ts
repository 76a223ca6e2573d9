import { rootPart } from '../../../artifacts/bundle/root-image.js';
import { cachedPart } from '../../../artifacts/cache/part.js';
import type { Plan, SourceName } from '../../../config/plan/plan.js';
import { type HostCheck, programCheck } from '../../../util/host-check.js';
import { canBecomeRoot } from '../../../util/root.js';
import { INOTIFY_INSTANCES_PER_NODE, inotifyInstances } from '../../host/resources.js';

export async function containerDoctor(plan?: Plan): Promise<HostCheck[]> {
  if (process.platform !== 'linux') {
    const fix = 'Install VirtualBox and Vagrant.';
    return [{ id: 'linux', status: 'fail', detail: 'the container provider needs Linux', fix }];
  }
  const programs = { runc: 'runc', ip: 'iproute2', nft: 'nftables', unshare: 'util-linux', tar: 'tar' };
  return [
    await rootCheck(),
    ...Object.entries({ ...programs, ...(await programsForSource(plan?.source)) }).map(([program, from]) =>
      programCheck(program, from),
    ),
    ...(await inotifyChecks(plan?.nodes.length ?? 3)),
  ];
}

async function programsForSource(source: SourceName | undefined): Promise<Record<string, string>> {
  if (source !== 'packages') return { xz: 'xz-utils', slirp4netns: 'slirp4netns' };
  return (await cachedPart(rootPart(source, true).key)) ? {} : { mmdebstrap: 'mmdebstrap' };
}

async function rootCheck(): Promise<HostCheck> {
  if (await canBecomeRoot()) return { id: 'root', status: 'pass', detail: 'root is available' };
  return {
    id: 'root',
    status: 'fail',
    detail: 'the container provider needs root, and lab cannot use sudo here',
    fix: 'Run lab in a terminal, as a user who may use sudo.',
  };
}

async function inotifyChecks(nodes: number): Promise<HostCheck[]> {
  const limit = await inotifyInstances();
  if (!limit) return [];
  const detail = `the host allows ${limit} inotify instances`;
  if (limit >= nodes * INOTIFY_INSTANCES_PER_NODE) return [{ id: 'inotify', status: 'pass', detail }];
  const fix = 'If kubelets stop with "too many open files", run: sudo sysctl fs.inotify.max_user_instances=2048';
  return [{ id: 'inotify', status: 'warn', detail: `${detail}, which may be too few for ${nodes} nodes`, fix }];
}
