import { leftoverIn } from '../../post/leftovers.js';
import type { Cause } from '../cause.js';
import { because, likely, possible } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 390,
  title: 'The config of an earlier pod network is still in use',
  chain: [
    '`kubeadm reset` and `kubectl delete` do not clean /etc/cni/net.d. The container runtime uses the first file there, in alphabetical order.',
    'That file belongs to a pod network that was removed, so new pods get no network.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'ls /etc/cni/net.d',
    expect: 'The first file belongs to a pod network that no longer runs.',
  },
  leadsTo: ['cni-binaries-missing'],
  inCluster,
  inPost: (post) => {
    const leftover = leftoverIn(post);
    if (leftover)
      return likely(
        leftover.errors,
        leftover.isGone.slice(0, 1),
        because(`The runtime calls ${leftover.podNetwork}, but this cluster does not seem to run it.`),
      );
    const configs = post
      .written(/\b\d\d-(?!multus)([a-z]{2,20})[\w-]{0,20}\.conf(?:list)?\b/)
      .filter(({ at }) => /\bls\b.*net\.d/.test(at.origin));
    const conflicting = new Set(configs.map(({ groups }) => groups[0])).size > 1 ? configs : [];
    const reason = because('There are several configs, and only the first is used.');
    return (
      likely(
        conflicting,
        post.printed(/FailedCreatePodSandBox|failed to set ?up (?:network for )?sandbox|ContainerCreating/),
        reason,
      ) ?? possible(conflicting, reason)
    );
  },
  prior: {
    fits: { flannelDown: 1 },
    ownSymptom: {
      fit: 4,
      find: ({ printed }) =>
        printed(
          /\/var\/lib\/calico\/nodename|error getting ClusterInformation|127\.0\.0\.1:6784|unable to connect to Cilium/,
        ),
    },
    clues: { afterReset: 2, podNetworkListed: 0.3 },
  },
};
