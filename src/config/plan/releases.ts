import { listOf } from '../../util/text.js';
import type { Problem } from '../labfile/problem.js';
import type { SourceName } from './plan.js';

/** A Kubernetes minor version: the patch version in each source, and the images that its kubeadm uses. */
export interface Release {
  upstream: string;
  packages?: string;
  pause: string;
  coredns: string;
  etcd: string;
}

const RELEASES: Record<string, Release> = {
  '1.31': { upstream: '1.31.13', packages: '1.31.4', pause: '3.10', coredns: 'v1.11.3', etcd: '3.5.15-0' },
  '1.32': { upstream: '1.32.13', packages: '1.32.3', pause: '3.10', coredns: 'v1.11.3', etcd: '3.5.16-0' },
  '1.33': { upstream: '1.33.13', packages: '1.33.4', pause: '3.10', coredns: 'v1.12.0', etcd: '3.5.21-0' },
  '1.34': { upstream: '1.34.11', packages: '1.34.3', pause: '3.10.1', coredns: 'v1.12.1', etcd: '3.6.5-0' },
  '1.35': { upstream: '1.35.8', pause: '3.10.1', coredns: 'v1.13.1', etcd: '3.6.6-0' },
  '1.36': { upstream: '1.36.4', pause: '3.10.2', coredns: 'v1.14.2', etcd: '3.6.8-0' },
  '1.37': { upstream: '1.37.3', pause: '3.10.2', coredns: 'v1.14.6', etcd: '3.7.0-0' },
};

const DEFAULT_MINOR: Record<SourceName, string> = { upstream: '1.36', packages: '1.34' };
const FIRST_WITH_V1BETA4 = 31;

export interface ChosenRelease {
  version: string;
  release: Release;
  problems: Problem[];
}

export function chooseRelease(wanted: string | undefined, source: SourceName): ChosenRelease {
  const [major, minor, patch] = (wanted ?? DEFAULT_MINOR[source]).replace(/^v/i, '').split('.').map(Number);
  const release = RELEASES[`${major}.${minor}`];
  const pinned = release?.[source];
  if (release && pinned) {
    return { version: patch === undefined ? pinned : `${major}.${minor}.${patch}`, release, problems: [] };
  }

  const tooOld = major === 0 || (major === 1 && Number(minor) < FIRST_WITH_V1BETA4);
  const available = Object.keys(RELEASES).filter((known) => RELEASES[known]?.[source]);
  const problem: Problem = {
    id: tooOld ? 'kubernetes-too-old' : 'kubernetes-unavailable',
    path: ['kubernetes'],
    message: `Kubernetes ${wanted} is ${tooOld ? 'too old' : `not available from the ${source} source`}.`,
    why: tooOld
      ? `lab writes kubeadm files in the v1beta4 format, which needs kubeadm 1.${FIRST_WITH_V1BETA4} or later.`
      : `That source has ${listOf(available)}.`,
    fix: `Use "${DEFAULT_MINOR[source]}".`,
    suggestion: DEFAULT_MINOR[source],
  };
  return { ...chooseRelease(undefined, source), problems: [problem] };
}

/** The release to upgrade to. kubeadm upgrades one minor version at a time. */
export function chooseUpgrade(
  wanted: string | undefined,
  from: string,
  source: SourceName,
): { next?: ChosenRelease; problems: Problem[] } {
  if (wanted === undefined) return { problems: [] };
  const minorOf = (version: string): number => Number(version.split('.')[1]);
  const following = `1.${minorOf(from) + 1}`;
  const next = chooseRelease(wanted, source);
  if (next.problems.length === 0 && minorOf(next.version) === minorOf(following)) return { next, problems: [] };
  const isThere = RELEASES[following]?.[source] !== undefined;
  const problem: Problem = {
    id: 'invalid-upgrade',
    path: ['upgradeTo'],
    message: `Kubernetes ${from} cannot be upgraded to ${wanted}.`,
    why: isThere ? 'kubeadm upgrades one minor version at a time.' : `The ${source} source does not have ${following}.`,
    fix: isThere
      ? `Use "${following}".`
      : `Start with \`kubernetes: "1.${minorOf(from) - 1}"\`, and upgrade to "1.${minorOf(from)}".`,
    suggestion: isThere ? following : undefined,
  };
  return { problems: [problem] };
}
