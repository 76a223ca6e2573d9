import type { Cause } from '../cause.js';
import { because, certain, likely, showing, unless } from '../post-rule.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 200,
  title: 'The CNI config has no usable cniVersion',
  chain: [
    'A CNI config must name, as a string, a version that its plugins support. Old flannel manifests name none, which Kubernetes 1.16 began to refuse.',
    "The config is rejected, though the add-on's pod is Running.",
    'The node stays NotReady and CoreDNS Pending, or new pods get no network.',
  ],
  fix: [
    {
      on: 'a machine where kubectl works',
      to: 'Set "cniVersion": "0.3.1" beside "name" in cni-conf.json, and have the file written again. Old manifests use the namespace kube-system.',
      run: [
        'kubectl -n kube-flannel edit configmap kube-flannel-cfg',
        'kubectl -n kube-flannel delete pods -l app=flannel',
      ],
    },
  ],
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
      // Podman's networks draw the same warning, and are no cluster's.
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
