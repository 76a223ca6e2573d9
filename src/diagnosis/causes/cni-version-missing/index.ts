import type { Cause } from '../cause.js';
import { because, certain, likely, showing, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 200,
  title: 'The CNI config has no usable cniVersion',
  chain: [
    'A CNI config must have a cniVersion, as a string, that its plugins support. Old flannel manifests have none. Kubernetes 1.16 was the first to require it.',
    'The config is rejected, although the pods of the pod network are Running.',
    'The node stays NotReady and CoreDNS stays Pending, or new pods get no network.',
  ],
  fix,
  test: {
    on: 'the affected node',
    run: 'grep -r cniVersion /etc/cni/net.d || ls /etc/cni/net.d',
    expect: 'There is a config, but its cniVersion is missing, not in quotes, or newer than the plugins.',
  },
  leadsTo: ['cni-not-installed'],
  inCluster,
  inPost: (post) => {
    const { printed, circumstances } = post;
    const notReady = showing(post, 'networkNotReady');
    const unversioned = [
      ...unless(printed(/"cniVersion": "\d/), printed(/"name": "<name>", "(?:plugins|type)":/)),
      // Go prints the config's fields in a row, and the version belongs between the name and the flag.
      ...post.written(/CNI config &\{[\w.-]{1,40} (?:false|true) /),
    ];
    return (
      // Podman's networks cause the same warning, but are not part of a cluster.
      certain(
        unless(
          printed(/podman/),
          printed(
            /does not support config version|incompatible CNI versions|unsupported CNI result version|invalid cniVersion type/,
          ),
        ),
      ) ??
      likely(unversioned, notReady, because('The CNI config has no cniVersion.')) ??
      likely(circumstances.flannelRunning, notReady, circumstances.kubernetes116.slice(0, 1))
    );
  },
  prior: { fits: { networkNotReady: 1 }, clues: { kubernetes116: 6, flannel: 1.5, flannelRunning: 2 } },
};
