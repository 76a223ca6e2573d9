import { leftoverIn } from '../../post/leftovers.js';
import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 140,
  title: 'A CNI plugin is not installed',
  chain: [
    'The CNI config names plugins, such as bridge, portmap or flannel. The container runtime looks for them in its plugin folder.',
    'One plugin is missing, so no pod gets a network. New pods stay in ContainerCreating.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'ls /opt/cni/bin; grep -h \'"type"\' /etc/cni/net.d/*',
    expect: 'One of the types, or loopback, is not in the list of files.',
  },
  inCluster,
  inPost: (post) => {
    const missing = post.printed(/failed to find plugin "<name>" in path/);
    // The plugin of a pod network that was removed is meant to be gone.
    return (
      (leftoverIn(post) ? likely : certain)(missing) ??
      likely(post.printed(/\/opt\/cni\/bin\/[\w-]{1,20}: no such file/))
    );
  },
  prior: {
    fits: { networkNotReady: 1 },
    inWords: /\/opt\/cni\/bin.{0,24}(?:empty|n(?:o|')t exist|missing)|(?:nothing|no \w+) in \/opt\/cni\/bin/i,
  },
};
