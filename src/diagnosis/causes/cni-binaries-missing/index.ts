import { leftoverIn } from '../../post/leftovers.js';
import type { Cause } from '../cause.js';
import { certain, likely } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 140,
  title: 'A CNI plugin is not on the disk',
  chain: [
    'The CNI config names programs, such as bridge, portmap or flannel, that the runtime looks for in its plugin folder.',
    'One is missing there, so no pod gets a network and new pods stay in ContainerCreating.',
  ],
  fix: [
    {
      on: 'the affected node',
      to: 'Install the reference plugins; on ARM, write arm64 for amd64.',
      run: [
        'mkdir -p /opt/cni/bin',
        'curl -fsSL https://github.com/containernetworking/plugins/releases/download/v1.7.1/cni-plugins-linux-amd64-v1.7.1.tgz | tar -xz -C /opt/cni/bin',
      ],
    },
    {
      on: 'a machine where kubectl works',
      to: "If the missing plugin is the add-on's own, such as flannel or calico, apply its current manifest, which installs it.",
      run: ['kubectl apply -f <cni-manifest>'],
    },
  ],
  test: {
    on: 'the affected node',
    run: 'ls /opt/cni/bin; grep -h \'"type"\' /etc/cni/net.d/*',
    expect: 'A type, or loopback, is not among the files.',
  },
  inCluster,
  inPost: (post) => {
    const missing = post.printed(/failed to find plugin "<name>" in path/);
    // The plugin of an add-on that was removed is meant to be gone.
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
