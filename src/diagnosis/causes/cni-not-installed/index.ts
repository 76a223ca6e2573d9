import { fullListing } from '../../post/tables.js';
import type { Cause } from '../cause.js';
import { because, likely, showing, unless } from '../post-rule.js';
import { fix } from './fix.js';
import { inCluster } from './live.js';

export const cause: Cause = {
  order: 350,
  title: 'No pod network is installed',
  chain: [
    'kubeadm does not install a pod network. You have to choose and install one.',
    'The node is NotReady until a pod network writes its config to /etc/cni/net.d.',
    'CoreDNS waits for a Ready node, and stays Pending.',
  ],
  fix,
  test: {
    on: 'a machine where kubectl works',
    run: 'kubectl get pods -A -o wide',
    expect: 'No pod belongs to flannel, Calico or another pod network.',
  },
  inCluster,
  inPost: (post) => {
    const { podNetworkListed, podNetworkApplied } = post.circumstances;
    const notReady = unless(podNetworkListed, showing(post, 'networkNotReady'));
    // Pod networks have namespaces of their own, which a listing of kube-system does not show.
    const listing = fullListing(post.pods).filter(({ namespace }) => namespace || podNetworkApplied.length === 0);
    // Never certain: a network can also run as a service on the nodes, with no pod.
    return (
      likely(notReady, listing.slice(0, 1), because('No pod in the list belongs to a pod network.')) ??
      likely(
        notReady,
        post.written(
          /(?:not|n't|never) (?:yet )?(?:install|appl|deploy|set up)\w{0,3} (?:\w{1,9} ){0,2}(?:cni|network|add-?on)/,
        ),
      )
    );
  },
  prior: { fits: { networkNotReady: 6, nodeNotReady: 3 }, clues: { podNetworkListed: 0, podNetworkApplied: 0.4 } },
};
