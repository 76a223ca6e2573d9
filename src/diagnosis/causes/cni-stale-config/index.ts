import { leftoverIn } from '../../post/leftovers.js';
import type { Cause } from '../cause.js';
import { because, likely, possible } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 390,
  title: "An earlier network add-on's config is still in use",
  chain: [
    '`kubeadm reset` and `kubectl delete` leave /etc/cni/net.d alone, and the runtime uses the file there that sorts first.',
    'That file belongs to an add-on which is gone, so new pods get no network.',
  ],
  fix: [
    {
      on: 'every node',
      to: "Remove the old add-on's files, and keep the current one's.",
      run: ['ls /etc/cni/net.d', 'rm /etc/cni/net.d/<old-config>', 'systemctl restart containerd kubelet'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'ls /etc/cni/net.d',
    expect: 'The first file belongs to an add-on that no longer runs.',
  },
  leadsTo: ['cni-binaries-missing'],
  inCluster,
  inPost: (post) => {
    const leftover = leftoverIn(post);
    if (leftover)
      return likely(
        leftover.errors,
        leftover.isGone.slice(0, 1),
        because(`The runtime calls ${leftover.addOn}, which this cluster does not seem to run.`),
      );
    const configs = post
      .written(/\b\d\d-(?!multus)([a-z]{2,20})[\w-]{0,20}\.conf(?:list)?\b/)
      .filter(({ at }) => /\bls\b.*net\.d/.test(at.origin));
    const rivals = new Set(configs.map(({ groups }) => groups[0])).size > 1 ? configs : [];
    const reason = because('There are several configs, and only the first is used.');
    return (
      likely(
        rivals,
        post.printed(/FailedCreatePodSandBox|failed to set ?up (?:network for )?sandbox|ContainerCreating/),
        reason,
      ) ?? possible(rivals, reason)
    );
  },
  prior: { fits: { flannelDown: 1, pluginFails: 4 }, clues: { afterReset: 2, addOnListed: 0.3 } },
};
